"""What the owner means by "that"."""

from datetime import timedelta

from daystone.base.moment import Moment
from daystone.conversation.dialogue import JUST_NOW, Request
from daystone.diary.entry import Entry, Scope, Utterance
from daystone.diary.facts.store import Fact
from daystone.reminders.store import Reminder


def that_fact(request: Request) -> Fact | None:
    """The one that the last reply was about, unless it has since been hidden or erased."""
    last = request.last_turn()
    return request.diary.facts.by_id(last.reply.state.fact.id) if last and last.reply.state.fact else None


def that_reminder(request: Request) -> Reminder | None:
    last = request.last_turn()
    spoken_of = last.reply.state.reminder if last else None
    return request.diary.reminders.by_id(spoken_of.id, request.now) if spoken_of else None


def that_utterance(request: Request) -> str | None:
    """The id of the latest words before these. Commands such as "stop" may have come between."""
    if request.history:
        return next((it.said.id for it in request.history if not it.skill.is_control), None)
    diary = request.diary
    turns = [
        it.said
        for it in diary.turns.latest(5)
        if it.said.id != request.said.id and (it.intent != "command" or diary.sources.made_from([it.said.id]))
    ]
    spoken: list[Utterance | Entry] = [
        *turns[:1],
        *filter(None, [diary.entries.last_added(Scope.on_screen())]),
    ]
    latest = max(spoken, key=lambda it: it.moment.instant, default=None)
    return latest.id if latest and _is_just_now(request, latest.moment) else None


def that_entry(request: Request) -> Entry | None:
    """The one entry that "that" can mean, as it is now. None if there could be any doubt."""
    anything = Scope.on_screen()
    if follows_unfiled_take(request):
        return None
    if (subject := request.subject()) is None:
        latest, turns = request.diary.entries.last_added(anything), request.diary.turns.latest(2)
        if latest is None or not _is_just_now(request, latest.moment):
            return None
        asked_since = any(
            turn.said.id != request.said.id and turn.said.moment.instant > latest.moment.instant
            for turn in turns
        )
        return None if asked_since else latest
    entries = [subject.saved] if subject.saved else subject.sources
    return request.diary.entries.by_id(entries[0].id, anything) if len(entries) == 1 else None


def _is_just_now(request: Request, moment: Moment) -> bool:
    return timedelta() <= request.said.moment.time - moment.time <= JUST_NOW


def follows_unfiled_take(request: Request) -> bool:
    return any(map(request.diary.unfiled.includes, request.said.follows[:1]))
