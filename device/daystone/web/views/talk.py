"""Today's page, and the conversation on it."""

import base64
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

import msgspec
from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from daystone.app.session import Session
from daystone.audio.decoding import read_sound
from daystone.audio.opus import RECORDING_RATE
from daystone.base.cancellation import Interrupted
from daystone.base.days import Days
from daystone.base.errors import DaystoneError
from daystone.conversation import delivery
from daystone.conversation.dialogue import Turn
from daystone.diary.entry import Scope
from daystone.text.language import languages
from daystone.vault.spool import TakeInfo
from daystone.web.context import LARGEST_TEXT, opened, rule, say, service, visit
from daystone.web.page_turn import Answering, PageTurn
from daystone.web.responses import notice_of, page
from daystone.web.template_values import day_name
from daystone.web.views.browse import earlier_years

routes = Blueprint("talk", __name__)

LARGEST_RECORDING = 64_000_000
# Words that arrive later than this are filed as the locked box's are: nothing is answered.
_LATE_SECONDS, _LATEST_SECONDS = 120, 10 * 365 * 24 * 3600
_SHOWN_TODAY, _SHOWN_OF_OLD = 50, 3
_MOST_ON_THEIR_WAY = 10


@routes.get("/")
def today() -> ResponseReturnValue:
    session = opened()
    visit().state.pop("welcoming", None)
    diary, day, now = session.diary, session.clock.now().diary_day, session.local_now()
    so_far = diary.search.days.up_to(session.clock.now(), Days(day, now.date()), Scope.on_screen())
    said = diary.entries.seqs_within(so_far, Scope.on_screen())
    due = [it for it in diary.reminders.open(now) if it.due and it.due.date() <= now.date()]
    return page(
        "today.html",
        day=day,
        entries=diary.entries.by_seq(said[-_SHOWN_TODAY:], Scope.on_screen()),
        count=len(said),
        now=now,
        reminders=due[:_SHOWN_TODAY],
        yesterday=next(iter(diary.resurfacing.hints.in_a_line(day - timedelta(days=1), day)), None),
        memories=diary.resurfacing.tiers.alive(earlier_years(day), day)[:_SHOWN_OF_OLD],
        unseen=len(diary.turns.unseen()),
        guest_mode=diary.guests.at_device(),
        can_hear=bool(session.device.models.find("quick-recogniser")),
        is_overdue=any(each.is_overdue(now.timestamp()) for each in session.targets.all()),
        # With it the browser seals a recording until the box has it. It keeps no copy of the key.
        draft_key=base64.b64encode(session.vault.root.derive("daystone page drafts 1")).decode(),
    )


@routes.post("/talk/text/<turn_id>")
@rule(body=LARGEST_TEXT)
def typed(turn_id: str) -> ResponseReturnValue:
    if _has_come_before(turn_id):
        return _said("already-saved")
    text = request.get_data(as_text=True)

    def answer(session: Session, cancelled: Callable[[], bool]) -> Turn | None:
        # The first try may have been waiting for the worker when this one came.
        if not session.diary.unfiled.includes(turn_id):
            return None
        said = session.conversation.typed(text, session.clock.now())
        return session.conversation.answer(replace(said, id=turn_id), cancelled)

    return _streamed(answer)


@routes.post("/talk/sound/<turn_id>")
@rule(body=LARGEST_RECORDING)
def spoken(turn_id: str) -> ResponseReturnValue:
    """Any answer of 200 means that the recording is safe here, and the browser may let go of it."""
    content = request.get_data()
    if _has_come_before(turn_id):
        return _said("already-saved")
    began, ended = (_seconds_ago(name) for name in ("began", "ended"))
    now = opened().clock.now()
    uptime = None if now.uptime is None else now.uptime - began
    about = TakeInfo(replace(now, time=now.time - timedelta(seconds=began), uptime=uptime))
    sounds = read_sound(io.BytesIO(content), "The recording", RECORDING_RATE)
    take = opened().vault.spool.seal(sounds, about, turn_id)
    try:
        if ended > _LATE_SECONDS:
            take.release()
            service().do_chores()
            return _said("saved-late")
        return _streamed(lambda session, cancelled: session.hearing.answer(take, None, cancelled))
    except Interrupted:
        return _said("saved-for-later")
    except DaystoneError as error:
        take.release()
        return _said("saved-for-later", notice_of(error).text)


@routes.post("/talk/heard/<turn_id>")
def heard(turn_id: str) -> ResponseReturnValue:
    """The browser has shown the whole reply. Until it says so, the reply counts as lost on the way."""
    lock_state, turn = service().lock_state, _on_their_way().pop(turn_id, None)

    def confirm() -> None:
        if turn and (session := lock_state.session):
            delivery.confirm(session.diary, turn, session.clock.now())

    service().worker.call(confirm).result()
    return "", 204


def _on_their_way() -> dict[str, Turn]:
    """This visit's latest replies, by the id of what was said."""
    turns: dict[str, Turn] = visit().state.setdefault("replies on their way", {})
    for turn_id in list(turns)[:-_MOST_ON_THEIR_WAY]:
        turns.pop(turn_id, None)
    return turns


def _seconds_ago(name: str) -> int:
    return min(max(request.args.get(name, 0, type=int), 0), _LATEST_SECONDS)


def _has_come_before(turn_id: str) -> bool:
    """The browser names each turn, so that sending one again after a lost answer adds nothing."""
    if not re.fullmatch("[0-9a-f]{32}", turn_id):
        abort(404)
    # In this order, since a take is filed before it leaves the spool.
    is_waiting = turn_id in opened().vault.spool.waiting()
    return is_waiting or not opened().diary.unfiled.includes(turn_id)


def _said(name: str, *more: str) -> Response:
    return _lines(iter([{"line": " ".join([say(name), *more])}]))


def _streamed(answer: Answering) -> Response:
    page_turn = PageTurn(service(), answer)
    if (turn := page_turn.turn) is None:
        return _said("already-saved")
    reply = turn.reply
    opening = {
        "heard": turn.heard,
        "language": reply.language,
        "space": languages()[reply.language].about.space,
        "sources": [
            {"url": url_for("entries.show", entry_id=entry.id), "label": day_name(entry.day, "short")}
            for entry in ([reply.saved] if reply.saved else reply.sources)
        ],
        "recording": reply.recording
        and url_for("entries.recording", entry_id=reply.recording.id, kind="wav"),
        "locks": reply.locks,
    }
    if reply.locks:
        service().lock()
    speech = service().device.speech if request.args.get("aloud") == "1" else None

    apology, on_their_way = say("trouble-other"), _on_their_way()
    receipt = url_for("talk.heard", turn_id=turn.id)

    def pieces() -> Iterator[dict[str, Any]]:
        yield opening
        yield from page_turn.pieces(speech)
        if page_turn.has_failed:
            yield {"line": apology}
        elif not reply.locks:
            on_their_way[turn.id] = turn
            yield {"receipt": receipt}

    return _lines(pieces())


def _lines(pieces: Iterator[dict[str, Any]]) -> Response:
    return Response((msgspec.json.encode(piece) + b"\n" for piece in pieces), mimetype="application/x-ndjson")
