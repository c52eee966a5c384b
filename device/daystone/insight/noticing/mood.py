"""How the writer felt, from the words of an entry and from its sentiment."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from daystone.insight.noticing.locale_files import Role
from daystone.insight.noticing.phrasebook import FoundPhrase, Phrasebook, scan
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.noticing.word_context import WordContext
from daystone.insight.noticing.word_lists import NEUTRAL_MOOD, MoodSense, valence_of, word_lists_in
from daystone.text.language import languages
from daystone.text.tokens import Tokens

_WEIGHTS = {"taught": 3.0, "name": 1.4, "sign": 1.0, "tone": 1.0}
_BEFORE_A_TURN = 0.4
_NO_LONGER_SO = 0.3
_ANOTHERS = 0.2
# With less than this, from words and sentiment together, an entry is plain.
_SHOWS = 0.45
_STIR_OF_WORDS = 0.3
_LEVEL = 0.05
_FAINT = 0.5
_CALLED_OFF = -0.3
_LONGEST_FEELING_NAME = 40


class MoodEvidence(NamedTuple):
    first: int
    stop: int
    # Below zero for low.
    score: float
    # Only where the words show a feeling of the writer.
    feeling: str | None
    is_outright: bool


def phrases_in(tokens: Tokens, meanings: Mapping[str, str]) -> list[FoundPhrase[MoodSense | Role]]:
    """Markers, and words that tell of mood. What was taught displaces whatever it overlaps."""
    built_in = scan(tokens, [lists.senses for lists in word_lists_in(tokens)])
    present = {words: feeling for words, feeling in meanings.items() if words in tokens.folded}
    if not present:
        return built_in
    book: Phrasebook[MoodSense | Role] = Phrasebook(tokens.languages[0])
    for words, feeling in present.items():
        if feeling in FEELINGS:
            sense = MoodSense("taught", feeling, valence_of(feeling))
            book.add_words(Tokens(words, tokens.languages[0]).words, sense)
    taught = scan(tokens, [book])
    covered = {at for found in taught for at in found.places}
    displaced = [found for found in built_in if not covered.isdisjoint(found.places)]
    others = [found for found in built_in if covered.isdisjoint(found.places)]
    # The negator of a displaced phrase, such as 不开心, must still be heard.
    markers = [
        FoundPhrase[MoodSense | Role](at, at + 1, "negator")
        for found in displaced
        for at in found.places
        if at not in covered
        and any(tokens.words[at] in each.markers.negating for each in word_lists_in(tokens))
    ]
    return sorted([*taught, *others, *markers], key=lambda found: found.first)


def evidence_in(
    tokens: Tokens, phrases: Sequence[FoundPhrase[MoodSense | Role]], contexts: Mapping[int, WordContext]
) -> list[MoodEvidence]:
    senses = [(at, it, it.meaning) for at, it in enumerate(phrases) if isinstance(it.meaning, MoodSense)]
    last_turn = contexts[senses[-1][1].first].turns if senses else 0
    evidence = []
    for at, found, sense in senses:
        context = contexts[found.first]
        following = {each.meaning for each in phrases[at + 1 : at + 3] if each.first <= found.stop + 1}
        score, is_felt = _weighed(sense, context, is_undone="undone" in following)
        if context.turns < last_turn or context.clause.is_conceded:
            score *= _BEFORE_A_TURN
        is_outright = sense.source in ("name", "taught") and abs(score) >= 1
        feeling = sense.feeling if is_felt else None
        evidence.append(MoodEvidence(found.first, found.stop, score, feeling, is_outright))
    called_off = (found for found in phrases if found.meaning == "called_off")
    evidence += [MoodEvidence(found.first, found.stop, _CALLED_OFF, None, False) for found in called_off]
    evidence.sort(key=lambda each: each.first)
    return [each for each in _without_sarcasm(evidence, phrases, tokens) if each.score]


def _without_sarcasm(
    evidence: Sequence[MoodEvidence], phrases: Sequence[FoundPhrase[MoodSense | Role]], tokens: Tokens
) -> Sequence[MoodEvidence]:
    """Bare praise after trouble, with no "but" between, is more trouble: late again, wonderful."""
    if len(evidence) < 2 or any(found.meaning == "contrast" for found in phrases):
        return evidence
    stressed = {found.stop: found.first for found in phrases if found.meaning == "stronger"}
    ironic = [lists.markers.ironic for lists in word_lists_in(tokens)]
    read: list[MoodEvidence] = []
    so_far = 0.0
    for each in evidence:
        is_bare = tokens.is_pause(stressed.get(each.first, each.first) - 1) and tokens.is_pause(each.stop)
        is_praise = any(tokens.said(each.first, each.stop) in words for words in ironic)
        is_sarcastic = is_bare and is_praise and so_far < 0 < each.score and not each.feeling
        read.append(each._replace(score=-each.score) if is_sarcastic else each)
        so_far += read[-1].score
    return read


def _weighed(sense: MoodSense, context: WordContext, is_undone: bool) -> tuple[float, bool]:
    """The score of a phrase where it stands, and whether the writer has its feeling."""
    score = sense.valence * _WEIGHTS[sense.source]
    is_negated = context.is_negated() or is_undone
    if context.is_unreal:
        return 0.0, False
    # "Not happy" says more than "not sad".
    score *= (-0.8 if score > 0 else -0.4) if is_negated else context.emphasis
    if context.is_about_another and sense.source in ("name", "taught"):
        return math.copysign(_ANOTHERS, score), False
    if context.is_earlier:
        return score * _NO_LONGER_SO, False
    return score, not is_negated


def mood_from(evidence: Sequence[MoodEvidence], sentiment: float | None) -> int | None:
    """An entry has a mood if enough shows, on either side. It is mixed only if the sides are nearly level."""
    # Dividing keeps a long entry from piling up small words into a strong mood.
    spread = max(1.0, math.sqrt(len(evidence) / 3))
    score = sum(each.score for each in evidence) / spread
    outright = sum(each.score for each in evidence if each.is_outright)
    total = score + (sentiment or 0.0)
    if outright * score > 0 and abs(score) >= _FAINT:
        total = math.copysign(max(_FAINT, total if score > 0 else -total), score)
    # Words and sentiment that pull apart still show that the entry is no plain one.
    stir = abs(sentiment or 0.0) + _STIR_OF_WORDS * sum(abs(each.score) for each in evidence) / spread
    if abs(total) + stir < _SHOWS:
        return None
    felt = sum(abs(each.score) for each in evidence if each.feeling) / spread
    if abs(total) <= _LEVEL * felt:
        return 6 if total > 0 else 5
    # A mood at either end makes a memory important, so faint words and the sentiment cannot take it there.
    strong = sum(each.score for each in evidence if abs(each.score) > _FAINT) / spread
    strong = min(abs(total), strong if total > 0 else -strong)
    steps = sum((strong > 0 and abs(total) > 1.5, strong > 3, strong > 6))
    return 7 + steps if total > 0 else 4 - steps


def feelings_from(evidence: Sequence[MoodEvidence], mood: int | None) -> tuple[str, ...]:
    """Those on the side of the mood come first."""
    strengths: Counter[str] = Counter()
    for each in evidence:
        if each.feeling:
            strengths[each.feeling] += round(100 * abs(each.score))
    side = (mood or NEUTRAL_MOOD) - NEUTRAL_MOOD
    return tuple(sorted(strengths, key=lambda feeling: (valence_of(feeling) * side < 0, -strengths[feeling])))


def feeling_named(folded: str) -> str | None:
    """The feeling that a word or short phrase names, with nothing else in it but words like "a bit"."""
    if folded.strip() in FEELINGS:
        return folded.strip()
    if len(folded) > _LONGEST_FEELING_NAME:
        return None
    for language in languages().values():
        if language.letters.search(folded) and (feeling := _named_in(Tokens(folded, language))):
            return feeling
    return None


def _named_in(tokens: Tokens) -> str | None:
    named, rest = set(), dict(enumerate(tokens.words))
    for first, stop, meaning in phrases_in(tokens, {}):
        if isinstance(meaning, MoodSense) and meaning.source == "name":
            named.add(meaning.feeling)
        elif meaning not in ("stronger", "weaker", "bridge"):
            continue
        for at in range(first, stop):
            del rest[at]
    is_all = all(
        tokens.is_pause(at) or any(word in each.feelings.framing for each in word_lists_in(tokens))
        for at, word in rest.items()
    )
    return named.pop() if is_all and len(named) == 1 else None
