"""An entry, a stretch of one, and who may be told of it."""

import uuid
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, TypeAlias

from daystone.base.moment import Moment
from daystone.text.sentences import seconds_to_say

# From the fewest listeners to the most.
AUDIENCES = ("secret", "owner", "family", "friends", "public")
GUEST_AUDIENCES = AUDIENCES[2:]

Origin: TypeAlias = Literal["spoken", "typed", "imported"]


def new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True, slots=True)
class Marks:
    """What the owner put on an entry, here or in another diary."""

    tags: tuple[str, ...] = ()
    starred: bool = False
    # In the owner's words, and from 1 to 10.
    mood: str | None = None
    mood_score: int | None = None
    # The text with its markup, if it had any.
    original: str | None = None


@dataclass(frozen=True, slots=True)
class History:
    """What an entry has been through. An export carries it to another diary."""

    day: date
    origin: Origin
    uncorrected: str | None


@dataclass(frozen=True)
class Utterance:
    """Something that the owner said or typed, which may become an entry."""

    text: str
    language: str
    moment: Moment
    # A recording has the id of the utterance that it holds.
    id: str = field(default_factory=new_id)
    # The recogniser that wrote the text; None when there is no recording.
    heard_by: str | None = None
    # The text is as good as it will get: no recogniser need listen again.
    settled: bool = False
    audience: str = "owner"
    ref: str | None = None
    back_dated: bool = False
    imported: bool = False
    # The ids of the recordings made just before this one, latest first.
    follows: tuple[str, ...] = ()
    marks: Marks = Marks()
    import_id: str | None = None
    history: History | None = None

    @property
    def day(self) -> date:
        if self.history:
            return self.history.day
        return self.moment.time.date() if self.back_dated or self.imported else self.moment.diary_day

    @property
    def origin(self) -> Origin:
        if self.history:
            return self.history.origin
        return "imported" if self.imported or self.import_id else "spoken" if self.heard_by else "typed"


@dataclass(frozen=True)
class Entry:
    seq: int
    id: str
    ref: str | None
    moment: Moment
    day: date
    audience: str
    language: str
    heard_by: str | None
    text: str
    marks: Marks


@dataclass(frozen=True)
class Quote:
    entry: Entry
    start: int
    stop: int

    @classmethod
    def whole(cls, entry: Entry) -> "Quote":
        return cls(entry, 0, len(entry.text))

    @property
    def text(self) -> str:
        return self.entry.text[self.start : self.stop]

    @property
    def seconds(self) -> float:
        return seconds_to_say(self.text)

    @property
    def order(self) -> tuple[date, int, int, int]:
        return self.entry.day, self.entry.moment.instant, self.entry.seq, self.start

    def overlaps(self, other: "Quote") -> bool:
        return self.entry.seq == other.entry.seq and self.start < other.stop and other.start < self.stop


@dataclass(frozen=True)
class Scope:
    """Which entries a query may see. It never sees the trash."""

    audiences: tuple[str, ...]
    last_day: date = date.max
    # Leaves out what must not come up unless it is asked for: shelved memories, and muted people.
    is_tactful: bool = False
    # What was said up to this instant is seen, even if it was already a later day where it was said.
    last_instant: int | None = None

    @classmethod
    def spoken(cls, now: Moment) -> "Scope":
        return cls(AUDIENCES[1:])._as_of(now)

    @classmethod
    def on_screen(cls, now: Moment | None = None) -> "Scope":
        return cls(AUDIENCES)._as_of(now)

    @classmethod
    def without_secrets(cls) -> "Scope":
        return cls(AUDIENCES[1:])

    @classmethod
    def shared_with(cls, audience: str, now: Moment | None = None) -> "Scope":
        """What is shared with friends is shared with family too. No audience has the secrets."""
        return cls(AUDIENCES[AUDIENCES.index(audience, 1) :])._as_of(now)

    @property
    def is_owners(self) -> bool:
        """Any other reader must get nothing that the rest of the diary had a part in."""
        return "owner" in self.audiences

    def tactful(self) -> "Scope":
        return replace(self, is_tactful=True)

    @property
    def sql(self) -> str:
        """A condition on the table of entries. It holds none of the owner's text."""
        audiences = ", ".join(f"'{audience}'" for audience in AUDIENCES if audience in self.audiences)
        # The plus signs keep the planner on the index that each query was written for.
        in_time = f"+entries.day <= {self.last_day.toordinal()}"
        if self.last_instant is not None:
            in_time = f"({in_time} OR +instant <= {self.last_instant})"
        tact = " AND +entries.seq NOT IN set_aside" if self.is_tactful else ""
        return f"+trashed IS NULL AND audience IN ({audiences}) AND {in_time}{tact}"

    def _as_of(self, now: Moment | None) -> "Scope":
        """No clock hides an entry: it may be wrong now, or have been wrong when the entry was made."""
        if now is None or not now.is_given:
            return self
        return replace(self, last_day=now.time.date(), last_instant=now.instant)
