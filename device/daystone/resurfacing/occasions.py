"""The reasons that there may be to bring something up."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, TypeAlias

from daystone.base.days import Days
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.insight.insights import Insights
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.noticing.reading import Reading
from daystone.insight.readings import mood_side
from daystone.resurfacing.fading import LIFETIMES
from daystone.resurfacing.tiers import Tiers
from daystone.search.matching import best_match
from daystone.search.periods import years_earlier
from daystone.search.question import Question
from daystone.search.search import Search
from daystone.text.language import languages
from daystone.when.calendar import Unit, one_day, period

OfferKind: TypeAlias = Literal["worry", "comfort", "anniversary", "week", "pattern", "fading"]

_LOW_DAYS, _OUT_OF = 3, timedelta(days=5)
_GOOD_MEMORIES, _GOOD_ONES_TRIED = 3, 200
_FEWEST_IN_A_WEEK = 3
# From Sunday to Tuesday.
_WEEK_OFFERED_FOR = 3
_WORRIES_TRIED = 40
_OVERCOME = {"proud", "relieved"}


@dataclass(frozen=True)
class Offer:
    kind: OfferKind
    # Tells it from others of its kind, and holds no word of the diary.
    subject: str = ""
    entries: tuple[Entry, ...] = ()
    # Offered only now and then, unless the owner likes talk.
    is_slight: bool = field(default=False, compare=False)


class Occasions:
    def __init__(self, entries: Entries, tiers: Tiers, insight: Insights, search: Search) -> None:
        self._entries = entries
        self._tiers = tiers
        self._insight = insight
        self._search = search

    def comfort(self, today: date, scope: Scope, lately_offered: set[int]) -> Iterator[Offer]:
        """After several low days with no glad one among them, the last of them today or yesterday."""
        lately = self._insight.surveys.of_period(Days(today - _OUT_OF, today), Scope.without_secrets())
        days = lately.curve(Unit.DAY)
        sides = [mood_side(point.mood) for point in days]
        since_glad = sides[len(sides) - sides[::-1].index("glad") :] if "glad" in sides else sides
        if since_glad.count("low") < _LOW_DAYS or sides[-1] != "low" or (today - days[-1].days.last).days > 1:
            return
        glad = self._insight.readings.glad(Days(date.min, today - _OUT_OF), scope)
        glad.sort(key=lambda it: (it.seq not in lately_offered, it.mood, it.day), reverse=True)
        best = self._entries.by_seq([it.seq for it in glad[:_GOOD_ONES_TRIED]], scope)
        if alive := self._tiers.alive(best, today):
            yield Offer("comfort", entries=tuple(alive[:_GOOD_MEMORIES]))

    def anniversaries(self, today: date, scope: Scope) -> Iterator[Offer]:
        """The weightiest first. A low day comes up for its date alone only if the owner has kept it."""
        first = self._entries.first(scope)
        years = range(1, today.year - first.day.year + 1) if first else ()
        days = (years_earlier(one_day(today), back) for back in years)
        entries = [entry for day in days for entry in self._entries.within(day, scope)]
        moods = {it.seq: it.mood for it in self._insight.readings.among((it.seq for it in entries), scope)}
        lives = {entry.seq: self._tiers.lifespan(entry) for entry in entries}
        entries.sort(key=lambda it: (LIFETIMES[lives[it.seq].tier], moods.get(it.seq) or 5), reverse=True)
        for entry in self._tiers.alive(entries, today):
            life = lives[entry.seq]
            is_wanted = life.kept_on or life.tier == "unforgettable" or entry.marks.starred
            if is_wanted or mood_side(moods.get(entry.seq)) != "low":
                yield Offer("anniversary", f"{entry.id} {today.year}", (entry,), life.tier == "everyday")

    def week(self, today: date, scope: Scope) -> Iterator[Offer]:
        since_sunday = (today.weekday() + 1) % 7
        days = period(Unit.WEEK, today - timedelta(days=since_sunday))
        if since_sunday < _WEEK_OFFERED_FOR and len(self._entries.outline(days, scope)) >= _FEWEST_IN_A_WEEK:
            yield Offer("week", days.first.isoformat())

    def patterns(self, today: date, scope: Scope) -> Iterator[Offer]:
        for pattern in self._insight.patterns.find(today, scope):
            yield Offer("pattern", pattern.digest)

    def last_chances(self, today: date, scope: Scope) -> Iterator[Offer]:
        """Only for a memory that was more than everyday, or that the owner once kept."""
        for entry in self._tiers.in_keywords(today, scope):
            life, reading = self._tiers.lifespan(entry), self._insight.readings.of(entry)
            is_low = reading and mood_side(reading.mood) == "low"
            if life.kept_on or (life.tier != "everyday" and not is_low):
                yield Offer("fading", entry.id, (entry,))

    def met_before(self, entry: Entry, reading: Reading, scope: Scope) -> Iterator[Offer]:
        """An earlier time that the thing now dreaded went well."""
        if reading.worry is None:
            return
        language = languages()[entry.language]
        question = Question.parse(entry.text[slice(*reading.worry)], language, entry.day).without_whens()
        cued = " ".join(cue.words for cue in reading.cues)
        words = language.resurfacing
        unfelt = (it for it in question.terms if it.word.text not in cued and not feeling_named(it.word.text))
        dreaded = [term for term in unfelt if not words.fretting.search(term.word.text)]
        things = {it for it in dreaded if not it.is_name and it.word.stem not in language.thesaurus.people}
        ordeals = {term for term in things if words.ordeals.fullmatch(term.word.text)}
        things = ordeals | {term for term in things if term.is_weighty}
        earlier = Days(date.min, entry.day - timedelta(days=1))
        glad = {felt.seq: felt.feelings for felt in self._insight.readings.glad(earlier, scope)}
        if not (things and glad):
            return
        ranked = [seq for seq in self._search.ranked(question, scope) if seq in glad]
        for found in self._tiers.alive(self._entries.by_seq(ranked[:_WORRIES_TRIED], scope), entry.day):
            match = best_match(found, dreaded)
            shared = things & set(match.found if match else ())
            went_well = _OVERCOME.intersection(glad[found.seq]) or words.went_well.search(found.text.lower())
            if shared and went_well and (shared & ordeals or 2 * len(shared) >= len(things)):
                yield Offer("worry", found.id, (found,))
