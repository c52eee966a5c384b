"""Setting reminders, listing them, and telling those that are due."""

from daystone.conversation.actions.reminders import set_or_ask
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.reminders import coming_lines, due_lines, rings_within
from daystone.reminders.in_text import is_only_a_reminder
from daystone.reminders.spoken_times import days_ahead, requested_reminder


def create(request: Request) -> Reply | None:
    wanted = requested_reminder(request.said.text, request.language, request.now)
    return set_or_ask(request, wanted) if wanted else None


def list_open(request: Request) -> Reply:
    now, reminders = request.now, request.diary.reminders
    named = days_ahead(request.question.without_time().shape, request.language, now.date())
    due = list(due_lines(request))
    coming = (
        rings_within(request, named[0])
        if named
        else [(it, it.due) for it in reminders.open(now) if it.due and it.due > now]
    )
    if not coming:
        return request.answer(due or [request.line("reminders-none-then" if named else "reminders-none")])
    lines = [
        request.line("reminders-open", reminders=request.amount(len(coming), "reminder")),
        *coming_lines(request, coming),
    ]
    return request.answer([*due, *lines], reminder=coming[0][0] if len(coming) == 1 else None)


SKILLS = {
    Skill(
        "remind", Kind.COMMAND, rank=2, recognises=is_only_a_reminder, unattended=True, interrupts=True
    ): create,
    Skill("reminders", Kind.QUESTION, interrupts=True, is_unmistakable=True, holds_reminders=True): list_open,
}
