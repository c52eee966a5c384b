"""A question taken apart: when, about what, and what kind of answer it wants."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from daystone.base.days import Days, When
from daystone.base.errors import BadInputError
from daystone.search.terms import Term, terms_of
from daystone.text.folding import fold
from daystone.text.language import Language, language_of
from daystone.text.namesakes import names_days
from daystone.text.normalising import LONGEST_QUESTION, TIME_MARK, normalised
from daystone.when.calendar import Unit, period

_LONG_AGO = date(1000, 1, 1)
_NEAR = timedelta(days=7)


@dataclass(frozen=True)
class Question:
    text: str
    language: Language
    whens: tuple[When, ...]
    # Folded, without openers and closers, and with TIME_MARK for each phrase about time.
    shape: str
    # Set by a follow-up, in place of what the words say.
    kind_wanted: str | None = None
    # Set by the diary, which knows more of the people in it than the words say.
    known_terms: tuple[Term, ...] | None = None

    @classmethod
    def parse(cls, text: str, language: Language, today: date) -> "Question":
        folded = normalised(text, language)
        whens = language.find_when(folded, today)
        for when in reversed(whens):
            folded = folded[: when.start] + TIME_MARK + folded[when.end :]
        question = cls(text, language, tuple(whens), folded)
        return question._opened(today) if len(whens) == 1 else question

    @classmethod
    def of_query(cls, words: str, preferred: Language, today: date) -> "Question":
        """What was typed to search for, in whichever language."""
        if len(words) > LONGEST_QUESTION:
            raise BadInputError(f"A query may have up to {LONGEST_QUESTION:,} characters.")
        return cls.parse(words, language_of(words, preferred), today)

    @classmethod
    def of_period(cls, words: str, preferred: Language, today: date) -> "Question":
        """`words` are a phrase about time, a kind of period such as "month", or empty for this week."""
        language = language_of(words, preferred)
        question = cls.parse(language.say("recap-of", period=words) if words else "", language, today)
        if words and question.when is None and question.unit is None:
            raise BadInputError('That is not a period. Try "last week", "March" or 2026-03.')
        return question

    def period(self, today: date) -> Days:
        """The days that it names, or else this week, month or year."""
        return self.when.days if self.when else period(self.unit or Unit.WEEK, today)

    @property
    def listed_whens(self) -> tuple[When, ...]:
        """Times that are asked about side by side: "on Monday and Tuesday"."""
        return self.whens if self.language.phrases.listing.search(self.shape) else ()

    @property
    def has_open_start(self) -> bool:
        return any(when.days.first == _LONG_AGO for when in self.whens)

    @property
    def when(self) -> When | None:
        """Of several, the narrowest: "what did I say last week about Tuesday" is about a day."""
        if listed := self.listed_whens:
            span = Days(min(when.days.first for when in listed), max(when.days.last for when in listed))
            return When(listed[0].start, listed[-1].end, span, "span")
        return min(self.whens, key=lambda when: len(when.days), default=None)

    @property
    def days(self) -> Days | None:
        return self.when.days if self.when else None

    @property
    def kind(self) -> str:
        kinds = (kind for kind, pattern in self.language.phrases.kinds.items() if pattern.search(self.shape))
        return self.kind_wanted or next(kinds, "plain")

    @property
    def unit(self) -> Unit | None:
        """The kind of period that the words speak of, such as a month."""
        periods = self.language.phrases.periods
        return next((Unit[name.upper()] for name, it in periods.items() if it.search(self.shape)), None)

    @cached_property
    def terms(self) -> list[Term]:
        return list(self.known_terms or terms_of(self.text[:LONGEST_QUESTION], self.shape, self.language))

    @cached_property
    def time_name(self) -> str | None:
        """Its one phrase about time, folded, if that could be a name or a topic too: "May", 中秋节."""
        if len(self.whens) != 1:
            return None
        [when] = self.whens
        phrase = normalised(self.text, self.language)[when.start : when.end]
        if phrase not in fold(self.text):
            # A rewrite has made "Tom and May" into "Tom and in May".
            phrase = phrase.partition(" ")[2] or phrase
        return phrase if names_days(phrase, when.days, self.language) else None

    def without_time(self) -> "Question":
        """The same words, with a phrase such as "Christmas" read as part of the topic."""
        return Question(self.text, self.language, (), normalised(self.text, self.language))

    def without_whens(self) -> "Question":
        """The same topic, at any time."""
        return replace(self, whens=())

    def _opened(self, today: date) -> "Question":
        """With "before" or "after", the rest of time on that side; with no topic, only the nearest of it."""
        [when], day = self.whens, timedelta(days=1)
        if self.language.phrases.before.search(self.shape) and when.days.first > _LONG_AGO + _NEAR:
            days = Days(_LONG_AGO if self.terms else when.days.first - _NEAR, when.days.first - day)
        elif self.language.phrases.after.search(self.shape) and when.days.last < today:
            days = Days(when.days.last + day, today if self.terms else min(today, when.days.last + _NEAR))
        else:
            return self
        return replace(self, whens=(When(when.start, when.end, days, "span"),))
