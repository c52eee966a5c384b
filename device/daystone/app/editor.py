"""What the command line, the page and MCP all do to entries and turns. Each of them indexes afterwards."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.conversation.conversation import Conversation
from daystone.diary.entry import Entry, Marks
from daystone.diary.turns import StoredTurn
from daystone.hardware.clock import Clock
from daystone.insight.readings import StoredReading
from daystone.whole_diary import Diary


class Editor:
    def __init__(self, diary: Diary, conversation: Conversation, clock: Clock) -> None:
        self._diary = diary
        self._conversation = conversation
        self._clock = clock

    def add(self, text: str, at: Moment | None, audience: str, tags: Sequence[str] = ()) -> Entry:
        """It is never taken as a question. With `at`, it is back-dated."""
        said = self._conversation.typed(text, at or self._clock.now())
        said = replace(said, audience=audience, back_dated=at is not None, marks=Marks(tuple(tags)))
        entry = self._conversation.unattended.file(said, dictated=True)
        assert entry, "dictated words always become an entry"
        return entry

    def correct(
        self,
        entry: Entry,
        *,
        text: str | None = None,
        audience: str | None = None,
        when: tuple[date, time] | None = None,
        feeling: str | None = None,
        afterthought: str | None = None,
    ) -> Entry:
        """All that is given, or none of it. The text follows the audience, since it may ask for secrecy."""
        diary = self._diary
        with diary.transaction():
            if audience is not None:
                diary.scribe.set_audience(entry, audience)
            if feeling is not None:
                diary.insight.teacher.set_feeling(entry, feeling, teaches=False)
            if afterthought is not None:
                said = self._conversation.typed(afterthought, self._clock.now())
                diary.scribe.add_afterthought(entry, said)
            if text is not None:
                diary.scribe.correct(entry, text)
            if when is not None:
                self._move(entry, *when)
            return diary.entries.anywhere(entry.id) or entry

    def reading_of(self, entry: Entry) -> StoredReading | None:
        """One that is opened is read at once, unless the disk is full."""
        insights = self._diary.insight
        if insights.readings.of(entry) is None:
            with self._diary.if_there_is_room():
                insights.reader.read_now([entry.seq])
        return insights.readings.of(entry)

    @contextmanager
    def showing_turns(self) -> Iterator[list[StoredTurn]]:
        """The oldest first. Their thirty days begin once they have been shown, unless the disk is full."""
        yield (turns := self._diary.turns.oldest_first())
        with self._diary.if_there_is_room():
            self._diary.turns.start_expiry([turn.said.id for turn in turns], self._clock.now())

    def save_turn(self, turn: StoredTurn, text: str | None) -> Entry:
        """`text` replaces what was heard."""
        if not (text or turn.said.text):
            raise BadInputError("No words were heard in that turn. Give them after the ID.")
        return self._diary.scribe.save_turn(turn.said.id, text)

    def _move(self, entry: Entry, day: date, clock: time) -> None:
        old = entry.moment
        if (day, f"{clock:%H:%M}") == (entry.day, f"{old.time:%H:%M}"):
            return
        # An entry from the small hours belongs to the evening before, and still does when it is moved.
        was_small_hours = old.time.date() > entry.day
        is_small_hours = was_small_hours and Moment(datetime.combine(day, clock), "").diary_day < day
        zone = self._clock.zone if old.zone == str(self._clock.zone) else old.time.tzinfo
        moved = datetime.combine(day + timedelta(days=1) if is_small_hours else day, clock, zone)
        self._diary.scribe.move(entry, Moment(moved, old.zone), day)
