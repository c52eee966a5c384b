"""Choosing many entries for the trash from a few words. Words that are not understood choose nothing."""

import hashlib
from dataclasses import dataclass
from datetime import date, timedelta

from daystone.base.days import Days
from daystone.base.errors import BadInputError
from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.entry import Scope
from daystone.diary.tags.store import Tags
from daystone.insight.insights import Insights
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.readings import GLAD
from daystone.resurfacing.tiers import Tiers
from daystone.search.question import Question
from daystone.search.search import Search
from daystone.text.language import Language
from daystone.text.normalising import TIME_MARK

# "The happiest" are those from this mood up; where there are none, the best of the glad.
_HAPPIEST = 8


class NotUnderstoodError(BadInputError):
    def __init__(self) -> None:
        super().__init__(
            'Name a time, and then what to keep, as in "before 2024, except the happiest" or '
            '"2021, except the starred ones and those about Mum". Nothing was changed.'
        )


@dataclass(frozen=True)
class CleanUpPlan:
    days: Days
    # In order.
    going: list[int]
    spared: list[int]

    @property
    def digest(self) -> str:
        """Shows that what is moved is what was previewed."""
        return hashlib.sha256(repr(self.going).encode()).hexdigest()


class CleanUp:
    def __init__(
        self, entries: Entries, tags: Tags, choices: Choices, tiers: Tiers, insight: Insights, search: Search
    ) -> None:
        self._entries = entries
        self._tags = tags
        self._choices = choices
        self._tiers = tiers
        self._insight = insight
        self._search = search

    def plan(self, words: str, language: Language, today: date, scope: Scope) -> CleanUpPlan:
        """Unforgettable entries are always spared, and so are unread ones if moods have a say."""
        phrases = language.resurfacing.clean_up
        shape = Question.parse(words, language, today).without_time().shape
        wanted, *exceptions = phrases.excepting.split(shape, 1)
        days = _days(Question.parse(wanted, language, today), today)
        seqs = self._entries.seqs_within(days, scope)
        spared = {entry.seq for entry in self._tiers.in_tier("unforgettable", scope)}
        for exception in (piece for each in exceptions for piece in phrases.joiners.split(each)):
            if not (named := phrases.padding.sub(" ", exception).split()):
                raise NotUnderstoodError
            spared |= self._meant_by(" ".join(named), language, days, scope)
        return CleanUpPlan(days, [it for it in seqs if it not in spared], [it for it in seqs if it in spared])

    def _meant_by(self, words: str, language: Language, days: Days, scope: Scope) -> set[int]:
        kinds = language.resurfacing.clean_up.kinds
        kind = next((name for name, pattern in kinds.items() if pattern.fullmatch(words)), None)
        if kind == "starred":
            return {entry.seq for entry in self._entries.within(days, scope) if entry.marks.starred}
        if kind in ("important", "unforgettable"):
            entries = self._entries.within(days, scope)
            return {it.seq for it in entries if self._tiers.lifespan(it).tier in ("unforgettable", kind)}
        if mood := kind or feeling_named(words):
            return self._by_mood(days, scope, mood)
        tagged = self._tags.entries(words, scope)
        person = self._insight.subjects.person(words, scope)
        if not tagged and person is None:
            raise NotUnderstoodError
        named = self._search.with_any_word(Question(words, language, (), words)) if person else set()
        return {entry.seq for entry in tagged} | set(person.seqs if person else ()) | named

    def _by_mood(self, days: Days, scope: Scope, kind: str) -> set[int]:
        if not self._choices.get().moods:
            raise BadInputError(
                "Moods are switched off, so nothing can be chosen by them. Nothing was changed.",
                trouble="needs-moods",
            )
        felt = self._insight.readings.within(days, scope)
        best = max(GLAD, min(_HAPPIEST, max((each.mood or 0 for each in felt), default=0)))
        least = {"happiest": best, "glad": GLAD}.get(kind)
        fitting = {it.seq for it in felt if ((it.mood or 0) >= least if least else kind in it.feelings)}
        unread = set(self._entries.seqs_within(days, scope)) - {each.seq for each in felt}
        return unread | fitting


def _days(question: Question, today: date) -> Days:
    phrases, day = question.language.phrases, timedelta(days=1)
    whens = question.language.find_when(question.without_time().shape, today)
    rest = phrases.after.sub(TIME_MARK, phrases.before.sub(TIME_MARK, question.shape))
    if len(whens) != 1 or question.language.resurfacing.clean_up.padding.sub("", rest).strip() != TIME_MARK:
        raise NotUnderstoodError
    days = whens[0].days
    if phrases.before.search(question.shape):
        return Days(date.min, days.first - day)
    if phrases.after.search(question.shape):
        return Days(days.last + day, max(today, days.last + day))
    return days
