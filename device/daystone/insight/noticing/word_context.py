"""What bears on each word of an entry: negation, emphasis, time, and whom the clause is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from daystone.insight.noticing.locale_files import Role
from daystone.insight.noticing.phrasebook import FoundPhrase
from daystone.insight.noticing.word_lists import MoodSense, word_lists_in
from daystone.text.tokens import PAUSES, STOPS, Tokens

_FAR = 99
_EMPHASIS: dict[str, float] = {"stronger": 1.4, "weaker": 0.75}
# Speech may have no punctuation, so nothing reaches further than this many tokens.
_REACH = 10


@dataclass(slots=True)
class ClauseContext:
    """Filled as the clause is read, so that its end bears on its start: "football is off"."""

    is_future: bool = False
    is_called_off: bool = False
    is_conceded: bool = False


@dataclass(slots=True)
class WordContext:
    clause: ClauseContext
    # Tokens since each kind of marker.
    since_negator: int
    since_unreal: int
    since_plan: int
    since_earlier: int
    emphasis: float
    is_about_another: bool
    # How many times the entry has turned on a "but" so far.
    turns: int

    def is_negated(self, reach: int = 1) -> bool:
        return self.since_negator <= reach

    @property
    def is_unreal(self) -> bool:
        return self.since_unreal <= _REACH

    @property
    def is_planned(self) -> bool:
        return self.since_plan <= _REACH or self.clause.is_future

    @property
    def is_earlier(self) -> bool:
        return self.since_earlier <= 2 * _REACH


class _Reader:
    def __init__(self) -> None:
        self.clause = ClauseContext()
        self.is_opening = True
        self.emphasis = 1.0
        self.turns = 0
        self.latest: dict[str, int] = {}

    def context(self, at: int) -> WordContext:
        since = (at - self.latest.get(role, -_FAR) for role in ("negator", "unreal", "plan", "earlier"))
        negator, unreal, plan, earlier = since
        is_about_another = at - self.latest.get("other", -_FAR) <= _REACH
        return WordContext(
            self.clause, negator, unreal, plan, earlier, self.emphasis, is_about_another, self.turns
        )

    def end_clause(self, *also: str) -> None:
        self.clause, self.is_opening = ClauseContext(), True
        self.forget("negator", "unreal", "plan", *also)

    def forget(self, *roles: str) -> None:
        for role in roles:
            self.latest.pop(role, None)

    def mark(self, role: Role, first: int, stop: int) -> None:
        if role == "bridge" or role in _EMPHASIS:
            self._pass_over(role, first, stop)
            return
        if role == "contrast":
            self.turns += 1
            self.end_clause("earlier", "other")
        elif role in ("joiner", "concession"):
            self.end_clause()
            self.clause.is_conceded = role == "concession"
        elif role == "me":
            self.forget("other", "negator")
        elif role == "now":
            self.forget("earlier")
        elif role == "negator" and self.latest.get(role) == first:
            self.forget(role)
        else:
            self.latest[role] = stop
        self.clause.is_future |= role == "future"
        self.clause.is_called_off |= role == "called_off"
        self.is_opening &= role in ("contrast", "joiner", "concession", "now", "earlier", "future", "me")

    def _pass_over(self, role: Role, first: int, stop: int) -> None:
        """A negation reaches the end of "not feeling very happy", but not of "no work very happy"."""
        self.emphasis = _EMPHASIS.get(role, self.emphasis)
        if self.latest.get("negator") == first:
            self.latest["negator"] = stop
        elif role != "bridge":
            self.forget("negator")


def contexts_of(
    tokens: Tokens,
    phrases: Sequence[FoundPhrase[MoodSense | Role]],
    people: Mapping[int, int],
    wanted: set[int],
) -> dict[int, WordContext]:
    """The context of each `wanted` token. `people` gives the stop of each name by its first token."""
    phrase_at = {found.first: found for found in phrases}
    markers = [lists.markers for lists in word_lists_in(tokens)]
    reader, contexts, resume = _Reader(), {}, 0
    for at, word in enumerate(tokens.words):
        if at in wanted:
            contexts[at] = reader.context(at)
        if at < resume:
            continue
        found = phrase_at.get(at)
        if at in people:
            resume = people[at]
            if reader.is_opening or any(tokens.word(resume) in each.linking for each in markers):
                reader.mark("other", at, resume)
        elif found and not isinstance(found.meaning, MoodSense):
            resume = found.stop
            reader.mark(found.meaning, at, resume)
        elif word in PAUSES:
            reader.end_clause("other", "earlier" if word in STOPS else "")
            reader.emphasis = 1.0
        else:
            resume = found.stop if found else at
            reader.is_opening, reader.emphasis = False, 1.0
            if found:
                reader.forget("negator")
            # "Still not" is a poor sign in itself, and negates "happy" too.
            if found and any(tokens.words[found.stop - 1] in each.negating for each in markers):
                reader.mark("negator", at, resume)
    return contexts
