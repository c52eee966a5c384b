"""What the appliance says after a recording: the reply, and anything that the owner should know."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.appliance.events import Observer
from daystone.appliance.lock_state import LockState
from daystone.appliance.playback import Performance
from daystone.audio import Sound, chimes
from daystone.base.cancellation import Interrupted
from daystone.base.errors import DaystoneError, DiskFullError, explained
from daystone.conversation import delivery
from daystone.conversation.dialogue import Turn
from daystone.conversation.lines import Line
from daystone.engines.live import Listener
from daystone.hardware.light import Signal
from daystone.reminders.alarm_times import Alarms
from daystone.text.language import Language, languages
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.spool import Take

_REMIND_AFTER_SECONDS = 20 * 3600


@dataclass(frozen=True)
class Job:
    performance: Performance
    take: Take | None
    # The name of a reply to say first, such as why the recording was ended.
    notice: str | None = None


class Responder:
    def __init__(self, device: Device, lock_state: LockState, observer: Observer) -> None:
        self._device = device
        self._lock_state = lock_state
        self._alarms = Alarms(device.vault.home)
        self._speech, self._spool, self._clock = device.speech, device.spool, device.clock
        self._observer = observer
        self._last_told: dict[str, float] = {}

    def respond(self, job: Job, listener: Listener | None, is_failing: bool) -> Callable[[bool], None] | None:
        """Returns what to call once the owner has heard it: with True if they heard it all."""
        performance, take = job.performance, job.take
        session, turn = self._lock_state.session, None
        try:
            with suppress(Interrupted), explained(Interrupted):
                if take and session:
                    turn = session.hearing.answer(take, listener, performance.is_stopped, by_anyone=True)
                    self._observer.stage("answered")
                elif take:
                    take.release()
                self._say(performance, [job.notice] if job.notice else [])
                if turn and session:
                    return self._reply(performance, turn, session, is_failing)
                if take and self._lock_state.awaits_repair:
                    performance.chime(chimes.TROUBLE)
                    self._say(performance, ["safe-until-repair"])
                elif take and not session:
                    self._say_locked(performance)
        except DaystoneError as error:
            self._apologise(performance, error, take_waits=bool(take and not turn))
        finally:
            if turn and turn.reply.locks:
                self._lock_state.lock()
        return None

    def signal(self, is_failing: bool) -> Signal:
        session = self._lock_state.session
        if is_failing or self._lock_state.awaits_repair or self._spool.reserve.is_space_low():
            return "trouble"
        if session is None:
            return "locked"
        if any(each.is_overdue(self._clock.now().time.timestamp()) for each in session.targets.all()):
            return "trouble"
        if session.diary.guests.at_device():
            return "off"
        if session.diary.turns.untold() or self._spool.waiting() or self._is_clock_unset():
            return "waiting"
        return "offer" if session.diary.resurfacing.offers.waiting(self._clock.now()) else "off"

    def _reply(
        self, performance: Performance, turn: Turn, session: Session, is_failing: bool
    ) -> Callable[[bool], None]:
        reply, language = turn.reply, languages()[turn.reply.language]
        self._perform(performance, self._speech.of_reply(reply, session.diary.recordings))
        self._observer.answered(turn)
        untold = session.diary.turns.untold()
        earlier = [turn_id for turn_id in untold if turn_id != turn.id]
        performance.asks = reply.awaits is not None and not reply.awaits.needs_press
        if reply.awaits or reply.locks or turn.is_guests:
            return partial(self._confirm, turn, [], [], [])
        is_space_low, is_clock_unset = self._spool.reserve.is_space_low(), self._is_clock_unset()
        notices = self._due({"disk-low": is_space_low, "clock-unset": is_clock_unset, "trouble": is_failing})
        if notices or earlier:
            performance.chime(chimes.WAITING)
        recordings = language.dates.amount(len(earlier), "recording")
        names = [*notices, "not-filed"] if earlier else notices
        self._say(performance, names, language, recordings=recordings)
        after = session.voice_notices(reply.language)
        self._perform(performance, self._speech.of_lines(after))
        return partial(self._confirm, turn, notices, earlier, after)

    def _confirm(
        self, turn: Turn, notices: list[str], earlier: list[str], after: list[Line], heard_all: bool
    ) -> None:
        if heard_all:
            self._last_told |= dict.fromkeys(notices, time.monotonic())
        if session := self._lock_state.session:
            delivery.confirm(session.diary, turn, self._clock.now(), heard_all, after)
            session.diary.turns.mark_told(earlier if heard_all else [])

    def _due(self, conditions: dict[str, bool]) -> list[str]:
        long_ago = time.monotonic() - _REMIND_AFTER_SECONDS
        holding = (name for name, holds in conditions.items() if holds)
        return [name for name in holding if self._last_told.get(name, long_ago) <= long_ago]

    def _is_clock_unset(self) -> bool:
        now = self._clock.now()
        return not now.clock_trusted and now.boot not in self._clock.starts()

    def _say_locked(self, performance: Performance) -> None:
        performance.chime(chimes.LOCKED)
        recordings = self._device.language.dates.amount(len(self._spool.waiting()), "recording")
        names = ["locked", *self._due({"disk-low": self._spool.reserve.is_space_low()})]
        if self._alarms.latest_due(self._clock.now().time.timestamp()) is not None:
            names.insert(0, "reminder-locked")
        self._say(performance, names, recordings=recordings)

    def _apologise(self, performance: Performance, error: DaystoneError, take_waits: bool) -> None:
        self._observer.trouble(error)
        performance.chime(chimes.TROUBLE)
        waiting = "safe-until-repair" if isinstance(error, DatabaseDamagedError) else "safe-for-later"
        names = [waiting if take_waits else "trouble"]
        if isinstance(error, DiskFullError):
            names.append("disk-low")
        # The voice may be what failed. Then the chime and the light have to do.
        with suppress(DaystoneError), explained():
            self._say(performance, names)

    def _say(
        self, performance: Performance, names: list[str], language: Language | None = None, **values: object
    ) -> None:
        language = language or self._device.language
        lines = [Line(language.say(name, **values), language.code) for name in names]
        self._perform(performance, self._speech.of_lines(lines))

    def _perform(self, performance: Performance, sounds: Iterable[Sound]) -> None:
        coming, is_first = iter(sounds), True
        while not performance.is_stopped() and (sound := next(coming, None)):
            if is_first:
                self._observer.stage("voiced")
            performance.say(sound)
            is_first = False
