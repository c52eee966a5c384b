"""What an entry's sentences are for: asking, venting, telling of a lesson, or dreading."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from daystone.insight.noticing.mood import MoodEvidence
from daystone.insight.noticing.phrasebook import FoundPhrase, scan
from daystone.insight.noticing.reading import Stance
from daystone.insight.noticing.word_context import WordContext
from daystone.insight.noticing.word_lists import word_lists_in
from daystone.text.sentences import Span, sentences
from daystone.text.tokens import Tokens

_UNEASY = ("anxious", "stressed")
# Grief, guilt and loneliness are more often told than vented.
_VENTED = ("angry", "stressed", "tired", "disappointed")
_GOOD_QUOTE_TOKENS = 8


def purposes_in(tokens: Tokens) -> dict[str, list[FoundPhrase[str]]]:
    books = [lists.purposes for lists in word_lists_in(tokens)]
    return {purpose: scan(tokens, [each[purpose] for each in books]) for purpose in books[0]}


class SentencePurposes:
    def __init__(
        self,
        tokens: Tokens,
        purposes: Mapping[str, Sequence[FoundPhrase[str]]],
        contexts: Mapping[int, WordContext],
        evidence: Sequence[MoodEvidence],
    ) -> None:
        self._tokens, self._purposes, self._contexts, self._evidence = tokens, purposes, contexts, evidence
        self._spans = sentences(tokens.text) or [(0, len(tokens.text))]
        self._starts = [start for start, _ in self._spans]

    def stance(self, mood: int | None) -> Stance:
        if self._purposes["asking"]:
            return "asking"
        is_low = mood is not None and mood <= 4
        is_heated = bool(self._purposes["venting"]) and (mood is None or mood <= 5)
        is_strained = any(each.feeling in _VENTED for each in self._evidence)
        return "venting" if is_heated or (is_low and is_strained) else "noting"

    def learned(self) -> Span | None:
        lessons = self._own("learning")
        return self._spans[min(lessons)] if lessons else None

    def worry(self) -> Span | None:
        uneasy = {self._sentence(each.first) for each in self._evidence if each.feeling in _UNEASY}
        upcoming, over = self._holding("upcoming"), self._holding("over")
        # "Interview tomorrow. So nervous."
        upcoming |= {sentence + 1 for sentence in upcoming if not uneasy & upcoming}
        worries = (self._own("dread") - (over - upcoming)) | ((uneasy & upcoming) - over)
        return self._spans[min(worries)] if worries else None

    def key_quote(self, mood: int | None, mentioned: Sequence[int]) -> Span:
        """The sentence that best shows the mood, if it also says what happened."""
        worth: dict[int, float] = defaultdict(float)
        for each in self._evidence:
            is_on_side = mood is None or (each.score > 0) == (mood > 5)
            worth[self._sentence(each.first)] += abs(each.score) * (1 if is_on_side else 0.3)
        for sentence in {self._sentence(first) for first in mentioned}:
            worth[sentence] += 0.5
        for sentence in self._own("learning"):
            worth[sentence] += 1.5
        lengths = Counter(map(self._sentence, range(len(self._tokens))))
        best = max(
            range(len(self._spans)),
            key=lambda at: (0.5 + min(worth[at], 3)) * min(lengths[at] / _GOOD_QUOTE_TOKENS, 1) ** 2,
        )
        return self._spans[best]

    def _own(self, purpose: str) -> set[int]:
        """Sentences in which the writer really does this."""
        contexts = ((found, self._contexts[found.first]) for found in self._purposes[purpose])
        return {
            self._sentence(found.first)
            for found, it in contexts
            if not (it.is_negated() or it.is_about_another or it.is_unreal or it.is_earlier)
            and (purpose == "dread" or not it.is_planned)
        }

    def _holding(self, purpose: str) -> set[int]:
        return {self._sentence(found.first) for found in self._purposes[purpose]}

    def _sentence(self, token: int) -> int:
        return max(0, bisect_right(self._starts, self._tokens.span(token, token + 1)[0]) - 1)
