"""Asking for a backup, and after the last one."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import Kind, Skill


def back_up(request: Request) -> Reply:
    if not request.session.targets.all():
        return request.acknowledge("backup-none")
    request.session.targets.request()
    return request.acknowledge("backup-starting")


def last_backup(request: Request) -> Reply:
    targets, now = request.session.targets.all(), request.said.moment.time
    if not targets:
        return request.acknowledge("backup-none")
    lines = [request.line("backup-never")]
    if latest := max(each.succeeded or 0 for each in targets):
        made = datetime.fromtimestamp(latest, request.session.clock.zone)
        lines = [request.line("backup-last", time=request.language.dates.in_full(made))]
    overdue = [each for each in targets if each.is_overdue(now.timestamp())]
    if overdue:
        lines.append(_overdue(request))
    elif any(each.trouble and each.failures for each in targets):
        lines.append(request.line("backup-failed"))
    return request.respond(lines)


def reminder(request: Request) -> Iterator[Line]:
    """To follow another reply."""
    targets, now = request.session.targets, request.said.moment.time.timestamp()
    if targets.is_time_to_remind(now):
        yield replace(_overdue(request), once_heard=partial(targets.mark_reminded, now))


def _overdue(request: Request) -> Line:
    now = request.said.moment.time.timestamp()
    are_all = all(each.is_overdue(now) for each in request.session.targets.all())
    return request.line("backup-overdue" if are_all else "backup-one-overdue")


SKILLS = {Skill("back-up", Kind.CONTROL): back_up, Skill("last-backup", Kind.CONTROL): last_backup}
