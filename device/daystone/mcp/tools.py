"""What each tool does. The docstrings are what the client's model reads."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from daystone.app.session import Session
from daystone.base.days import Days
from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.diary.entry import AUDIENCES, Entry, Scope
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.subjects import of_kind
from daystone.reminders.store import Reminder
from daystone.reminders.typed_time import typed_time
from daystone.resurfacing.fading import Shelf, Tier
from daystone.search.question import Question
from daystone.text.normalising import LONGEST_QUESTION
from daystone.when.calendar import Unit

Result: TypeAlias = dict[str, Any]
Count: TypeAlias = Annotated[int, Field(ge=1, le=100)]
Words: TypeAlias = Annotated[str, Field(max_length=LONGEST_QUESTION)]
Tags: TypeAlias = Annotated[list[Annotated[str, Field(min_length=1, max_length=40)]], Field(max_length=20)]
Audience: TypeAlias = Literal["secret", "owner", "family", "friends", "public"]

_EXCERPT, _MOST_NAMED = 1_000, 10


@dataclass(frozen=True)
class Grant:
    """What the owner has allowed."""

    # The narrowest audience whose entries are read. It is never "secret".
    reads: str = "public"
    may_change: bool = False


class Tools:
    def __init__(self, session: Session, grant: Grant) -> None:
        self._session = session
        self._diary = session.diary
        self._grant = grant
        self._scope = Scope.shared_with(grant.reads)

    def write(
        self, text: str, time: Words = "", tags: Tags | None = None, audience: Audience = "owner"
    ) -> Result:
        """Add a diary entry in the owner's words. `time` is ISO 8601, for one that is back-dated."""
        # Or it could copy what it has read to where more people would see it.
        if AUDIENCES.index(audience) > AUDIENCES.index(self._grant.reads):
            raise BadInputError(
                f"This server writes for no wider audience than it reads: {self._grant.reads}."
            )
        at = Moment.parse(time, self._session.clock.zone) if time else None
        entry = self._session.editor.add(text, at, audience, tags or ())
        self._index()
        return {"id": entry.id, "day": entry.day.isoformat(), "audience": entry.audience}

    def list_entries(self, limit: Count = 20, before: Words = "", period: Words = "") -> Result:
        """Entries, newest first. `before` is the last id of the page before; `period` is like "May"."""
        days, start = self._days(period) if period else None, self._entry(before) if before else None
        scope = replace(self._scope, last_day=days.last) if days else self._scope
        found = self._diary.entries.newest_first(scope, limit, start)
        return {"entries": [_in_brief(entry) for entry in found if days is None or entry.day in days]}

    def open_entry(self, id: Words) -> Result:
        """One entry in full, with its mood, its tier and its afterthoughts."""
        diary, entry = self._diary, self._entry(id)
        insight, life = self._session.editor.reading_of(entry), diary.resurfacing.tiers.lifespan(entry)
        result = _in_brief(entry) | {"text": entry.text, "is_cut": False}
        result |= {"tier": life.tier, "shelf": life.shelf}
        result |= {"mood": insight.mood, "feelings": insight.feelings} if insight else {}
        # Who a name stands for may have been learnt from entries that are not shared.
        if self._scope.is_owners:
            result["people"] = [person.name for person in of_kind(diary.insight.subjects.of(entry), "person")]
        result["afterthoughts"] = [_in_brief(it) for it in diary.afterthoughts.on(entry, self._scope)]
        return result

    def search(self, query: Words, limit: Count = 10) -> Result:
        """The entries that fit best, in English or Mandarin. The best may still not answer the question."""
        question = Question.of_query(query, self._session.device.language, self._today)
        hits = self._diary.search.hits(question, self._scope, limit)
        return {"entries": [_in_brief(entry) for entry in hits]}

    def recap(self, period: Words = "") -> Result:
        """Dated quotes that stand out in a period, such as "last month" or "2026-03"; or in this week."""
        diary, days = self._diary, self._days(period)
        diary.insight.reader.hurry(days)
        quotes = diary.recaps.periods.of(days, self._scope)
        result = _span(days) | {
            "quotes": [{"id": it.entry.id, "day": str(it.entry.day), "text": it.text} for it in quotes]
        }
        if self._scope.is_owners:
            people = of_kind(diary.insight.subjects.within(days, self._scope.tactful()), "person")
            result["people"] = [person.name for person in people[:_MOST_NAMED]]
        return result

    def moods(self, period: Words = "month") -> Result:
        """The mood of each day of a period from 1 to 10, its mean, and the commonest feelings."""
        days = self._days(period)
        while self._diary.insight.reader.read_some(days=days):
            pass
        survey = self._diary.insight.surveys.of_period(days, self._scope)
        curve = [
            {"day": str(it.days.first), "mood": round(it.mood, 1), "entries": len(it.seqs)}
            for it in survey.curve(Unit.DAY)
        ]
        return _span(days) | {"mean": survey.mean, "feelings": dict(survey.feelings()), "days": curve}

    def amend(self, id: Words, text: str = "", afterthought: str = "", feeling: Words = "") -> Result:
        """Correct an entry's text or feeling, or add an afterthought. Its first text is always kept."""
        entry = self._to_change(id)
        if not (text or afterthought or feeling) or feeling not in ("", *FEELINGS):
            raise BadInputError(f"Give a text, an afterthought, or a feeling: {', '.join(FEELINGS)}.")
        entry = self._session.editor.correct(
            entry, text=text or None, feeling=feeling or None, afterthought=afterthought or None
        )
        self._index()
        # The new text may have asked for secrecy.
        return {"id": id, "audience": entry.audience} if entry.audience == "secret" else self.open_entry(id)

    def keep(self, id: Words) -> Result:
        """Let a memory come up unasked for longer. It works once a day."""
        entry = self._to_change(id)
        return {"kept": self._diary.resurfacing.tiers.keep(entry, self._today)} | self._life(entry)

    def change_tier(self, id: Words, tier: Tier) -> Result:
        """Set how long a memory may come up unasked. Its lifetime starts again."""
        self._diary.resurfacing.tiers.set_tier(entry := self._to_change(id), tier, self._today)
        return self._life(entry)

    def shelve(self, id: Words, shelf: Shelf | Literal["none"] = "too-much") -> Result:
        """Keep a memory out of offers and recaps. "too-much" also stops its clock, and "none" undoes it."""
        entry = self._to_change(id)
        self._diary.resurfacing.tiers.shelve(entry, None if shelf == "none" else shelf, self._today)
        return self._life(entry)

    def trash(self, id: Words) -> Result:
        """Move an entry to the trash, from where only the owner can bring it back or erase it."""
        self._diary.scribe.trash(self._to_change(id), self._session.clock.now())
        return {"trashed": id}

    def reminders(
        self,
        action: Literal["list", "add", "cancel"] = "list",
        text: Words = "",
        when: Words = "",
        id: Words = "",
    ) -> Result:
        """List, add or cancel reminders. `when` is ISO 8601, or words such as "every Monday at nine"."""
        reminders, now = self._diary.reminders, self._session.local_now()
        if action == "add":
            if not text.strip():
                raise BadInputError("Give the reminder's text.")
            schedule = typed_time(when, self._session.device.language, now)
            return _reminder(reminders.add(text.strip(), schedule, now))
        if not self._scope.is_owners:
            raise BadInputError(
                "Reminders are the owner's alone. The owner can allow this with `--read owner`."
            )
        if action == "cancel":
            self._require_change()
            if (found := reminders.by_id(id, now)) is None:
                raise BadInputError("There is no such reminder.")
            reminders.cancel(found, now)
        return {"reminders": [_reminder(reminder) for reminder in reminders.open(now)]}

    @property
    def _today(self) -> date:
        return self._session.clock.now().diary_day

    def _entry(self, entry_id: str) -> Entry:
        """One that may not be read is answered exactly as one that is not there."""
        if (entry := self._diary.entries.by_id(entry_id, self._scope)) is None:
            raise BadInputError("There is no such entry.")
        return entry

    def _to_change(self, entry_id: str) -> Entry:
        self._require_change()
        return self._entry(entry_id)

    def _require_change(self) -> None:
        if not self._grant.may_change:
            raise BadInputError("This server may only add. The owner can allow more with `--allow-changes`.")

    def _life(self, entry: Entry) -> Result:
        life = self._diary.resurfacing.tiers.lifespan(entry)
        days_left = max(0, life.days_left(self._today))
        return {"id": entry.id, "tier": life.tier, "shelf": life.shelf, "days_left": days_left}

    def _days(self, words: str) -> Days:
        return Question.of_period(words, self._session.device.language, self._today).period(self._today)

    def _index(self) -> None:
        if self._session.engines.embedder:
            self._diary.search.vectors.embed_some(2)


def _in_brief(entry: Entry) -> Result:
    return {
        "id": entry.id,
        "day": entry.day.isoformat(),
        "time": entry.moment.time.isoformat(),
        "audience": entry.audience,
        "tags": entry.marks.tags,
        "text": entry.text[:_EXCERPT],
        "is_cut": len(entry.text) > _EXCERPT,
    }


def _span(days: Days) -> Result:
    return {"first": days.first.isoformat(), "last": days.last.isoformat()}


def _reminder(reminder: Reminder) -> Result:
    due = reminder.due and reminder.due.isoformat()
    return {"id": reminder.id, "text": reminder.in_full, "due": due, "repeats": reminder.schedule.repeats}
