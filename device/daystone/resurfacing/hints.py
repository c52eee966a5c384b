"""What is said of a memory before the owner has asked to hear it."""

from dataclasses import dataclass
from datetime import date

from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Quote, Scope
from daystone.insight.insights import Insights
from daystone.insight.readings import mood_side
from daystone.insight.subjects import of_kind
from daystone.recaps.highlights import Highlights
from daystone.resurfacing.fading import Stage
from daystone.resurfacing.tiers import Tiers
from daystone.search.widening import in_context
from daystone.text.folding import fold
from daystone.text.sentences import sentences
from daystone.text.words import words_of
from daystone.when.calendar import one_day

_TITLE_SECONDS, _A_LINE_SECONDS = 4, 9
_KEYWORDS = 3


@dataclass(frozen=True)
class Hint:
    entry: Entry
    stage: Stage
    # A feeling, or "glad" or "low" when only the side is known.
    mood: str | None = None
    title: str | None = None
    keywords: tuple[str, ...] = ()


class MemoryHints:
    def __init__(self, entries: Entries, tiers: Tiers, insight: Insights) -> None:
        self._entries = entries
        self._tiers = tiers
        self._insight = insight
        self._highlights = Highlights(entries)

    def of(self, entry: Entry, today: date) -> Hint:
        stage, reading = self._tiers.stage(entry, today), self._insight.readings.of(entry)
        if stage is Stage.KEYWORDS:
            return Hint(entry, stage, keywords=self._keywords(entry))
        mood = None
        if reading and stage >= Stage.MOOD and mood_side(reading.mood) in ("glad", "low"):
            mood = next(iter(reading.feelings), mood_side(reading.mood))
        return Hint(entry, stage, mood, self._title(entry) if stage is Stage.TITLE else None)

    def _title(self, entry: Entry) -> str:
        """The opening words of its key quote."""
        text = in_context(self._insight.readings.key_quote(entry)).text
        start, stop = next(iter(sentences(text, _TITLE_SECONDS)), (0, 0))
        is_cut = bool(text[stop:].strip()) and text[stop - 1 : stop] not in ".!?。！？"
        title = " ".join(text[start:stop].split()).rstrip(".,;:。，；：、")
        return f"{title}…" if is_cut else title

    def in_a_line(self, day: date, today: date) -> list[Quote]:
        """What stands out of a day, if any of it may come up unasked."""
        scope = Scope.without_secrets().tactful()
        self._insight.reader.hurry(one_day(day))
        entries = self._tiers.alive(self._entries.within(one_day(day), scope), today)
        return self._highlights.of_entries(entries, scope, _A_LINE_SECONDS)[:1]

    def _keywords(self, entry: Entry) -> tuple[str, ...]:
        """Its names, and then the longest of its weighty words."""
        names = [subject.name for subject in of_kind(self._insight.subjects.of(entry), "person", "place")]
        words = words_of(fold(self._insight.readings.key_quote(entry).text))
        content = (it.text for it in words if not it.is_stop and it.stem not in it.language.thesaurus.light)
        weighty = (word for word in content if word not in fold(" ".join(names)))
        return tuple(dict.fromkeys([*names, *sorted(weighty, key=len, reverse=True)]))[:_KEYWORDS]
