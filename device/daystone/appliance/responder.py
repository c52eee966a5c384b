"""What the appliance says after a recording: the reply, and anything that the owner should know."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from daystone.appliance.events import Observer
from daystone.appliance.keeper import Keeper, Unlocked
from daystone.appliance.playback import Performance
from daystone.audio import Sound, chimes
from daystone.base.cancellation import Interrupted
from daystone.base.errors import DaystoneError, DiskFullError, explained
from daystone.conversation import delivery
from daystone.conversation.dialogue import Turn
from daystone.conversation.lines import Line
from daystone.conversation.speaking import Speech
from daystone.engines.live import Listener
from daystone.hardware.clock import Clock
from daystone.hardware.light import Signal
from daystone.reminders.alarms import Alarms
from daystone.text.language import Language, languages
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.spool import Spool, Take

_REMIND_AFTER_SECONDS = 20 * 3600


class Responder:
    def __init__(
        self,
        keeper: Keeper,
        speech: Speech,
        spool: Spool,
        alarms: Alarms,
        clock: Clock,
        preferred: Callable[[], Language],
        observer: Observer,
    ) -> None:
        self._keeper = keeper
        self._speech = speech
        self._spool = spool
        self._alarms = alarms
        self._clock = clock
        self._preferred = preferred
        self._observer = observer
        self._last_told: dict[str, float] = {}

    def respond(
        self,
        performance: Performance,
        take: Take | None,
        listener: Listener | None,
        notice: str | None,
        is_failing: bool,
    ) -> Callable[[bool], None] | None:
        """Returns what to call once the owner has heard it: with True if they heard it all."""
        unlocked, turn = self._keeper.unlocked, None
        try:
            with suppress(Interrupted), explained(Interrupted):
                if take and unlocked:
                    turn = unlocked.hearing.answer(take, listener, performance.is_stopped, by_anyone=True)
                    self._observer.stage("answered")
                elif take:
                    take.release()
                self._say(performance, self._preferred(), [notice] if notice else [])
                if turn and unlocked:
                    return self._reply(performance, turn, unlocked, is_failing)
                if take and self._keeper.awaits_repair:
                    performance.chime(chimes.trouble())
                    self._say(performance, self._preferred(), ["kept-until-repair"])
                elif take and not unlocked:
                    self._say_locked(performance)
        except DaystoneError as error:
            self._apologise(performance, error, is_kept_for_later=bool(take and not turn))
        finally:
            if turn and turn.reply.locks:
                self._keeper.lock()
        return None

    def rehearse(self, cancelled: Callable[[], bool]) -> None:
        self._speech.rehearse(cancelled)

    def signal(self, is_failing: bool) -> Signal:
        unlocked = self._keeper.unlocked
        if is_failing or self._keeper.awaits_repair or self._spool.reserve.is_space_low():
            return "trouble"
        if unlocked is None:
            return "locked"
        if any(
            each.is_overdue(self._clock.now().time.timestamp()) for each in unlocked.backups.targets.all()
        ):
            return "trouble"
        if unlocked.diary.sharing.guests.at_device():
            return "off"
        if unlocked.diary.turns.untold() or self._spool.waiting() or self._is_clock_unset():
            return "waiting"
        return "offer" if unlocked.diary.resurfacing.offers.waiting(self._clock.now()) else "off"

    def _reply(
        self, performance: Performance, turn: Turn, unlocked: Unlocked, is_failing: bool
    ) -> Callable[[bool], None]:
        reply, language = turn.reply, languages()[turn.reply.language]
        self._perform(performance, self._speech.of_reply(reply, unlocked.diary.recordings))
        self._observer.answered(turn)
        untold = unlocked.diary.turns.untold()
        earlier = [turn_id for turn_id in untold if turn_id != turn.id]
        performance.asks = reply.awaits is not None and not reply.awaits.needs_press
        if reply.awaits or reply.locks or turn.is_guests:
            return partial(self._note_told, turn, [], [], [])
        notices = self._due(
            {
                "disk-low": self._spool.reserve.is_space_low(),
                "clock-unset": self._is_clock_unset(),
                "trouble": is_failing,
            }
        )
        if notices or earlier:
            performance.chime(chimes.waiting())
        self._say(
            performance,
            language,
            notices + ["not-filed"] * bool(earlier),
            recordings=language.dates.amount(len(earlier), "recording"),
        )
        after = unlocked.voice_notices(reply.language)
        self._perform(performance, self._speech.of_lines(after))
        return partial(self._note_told, turn, notices, earlier, after)

    def _note_told(
        self, turn: Turn, notices: list[str], earlier: list[str], after: list[Line], heard_all: bool
    ) -> None:
        if heard_all:
            self._last_told |= dict.fromkeys(notices, time.monotonic())
        if unlocked := self._keeper.unlocked:
            delivery.confirm(unlocked.diary, turn, self._clock.now(), heard_all, after)
            unlocked.diary.turns.mark_told(earlier if heard_all else [])

    def _due(self, conditions: dict[str, bool]) -> list[str]:
        long_ago = time.monotonic() - _REMIND_AFTER_SECONDS
        return [
            name
            for name, holds in conditions.items()
            if holds and self._last_told.get(name, long_ago) <= long_ago
        ]

    def _is_clock_unset(self) -> bool:
        now = self._clock.now()
        return not now.clock_trusted and now.boot not in self._clock.starts()

    def _say_locked(self, performance: Performance) -> None:
        performance.chime(chimes.locked())
        recordings = self._preferred().dates.amount(len(self._spool.waiting()), "recording")
        self._say(
            performance,
            self._preferred(),
            ["reminder-locked"] * (self._alarms.latest_due(self._clock.now().time.timestamp()) is not None)
            + ["locked", *self._due({"disk-low": self._spool.reserve.is_space_low()})],
            recordings=recordings,
        )

    def _apologise(self, performance: Performance, error: DaystoneError, is_kept_for_later: bool) -> None:
        self._observer.trouble(error)
        performance.chime(chimes.trouble())
        kept = "kept-until-repair" if isinstance(error, DatabaseDamagedError) else "kept-for-later"
        names = [kept if is_kept_for_later else "trouble"]
        try:
            with explained():
                self._say(
                    performance, self._preferred(), names + ["disk-low"] * isinstance(error, DiskFullError)
                )
        except DaystoneError:
            # The voice may be what failed. The chime and the light have to do.
            return

    def _say(self, performance: Performance, language: Language, names: list[str], **values: object) -> None:
        lines = [Line(language.say(name, **values), language.code) for name in names]
        self._perform(performance, self._speech.of_lines(lines))

    def _perform(self, performance: Performance, sounds: Iterable[Sound]) -> None:
        coming, is_first = iter(sounds), True
        while not performance.is_stopped() and (sound := next(coming, None)):
            if is_first:
                self._observer.stage("voiced")
            performance.say(sound)
            is_first = False
