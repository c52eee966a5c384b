"""The reading of one entry."""

from collections.abc import Iterator, Mapping, Sequence

from daystone.insight.noticing.mood import evidence_in, feelings_from, mood_from, phrases_in
from daystone.insight.noticing.people import NamedPerson, PeopleAndPlaces
from daystone.insight.noticing.phrasebook import FoundPhrase, scan
from daystone.insight.noticing.purposes import SentencePurposes, purposes_in
from daystone.insight.noticing.reading import Cue, Mention, Reading, SubjectKind, Taught
from daystone.insight.noticing.word_context import WordContext, contexts_of
from daystone.insight.noticing.word_lists import MoodSense, word_lists_in
from daystone.text.language import Language
from daystone.text.tokens import Tokens

_NOTHING_TAUGHT = Taught()
# "Did not go for a run", 没去公园跑步.
_NEGATION_REACH_FOR_DEEDS = 4


def read(
    text: str, language: Language, taught: Taught = _NOTHING_TAUGHT, sentiment: float | None = None
) -> Reading:
    """`sentiment` is the embedder's view of the entry, from about -1 for low to 1 for glad."""
    tokens = Tokens(text, language)
    names = PeopleAndPlaces(tokens, taught)
    # Joy and 欢欢 are people here, and no feelings.
    in_names = {at for each in (*names.people, *names.places) for at in range(each.first, each.stop)}
    phrases = [it for it in phrases_in(tokens, taught.meanings) if not in_names.issuperset(it.places)]
    books = [lists.pursuits for lists in word_lists_in(tokens)]
    pursuits = [found for found in scan(tokens, books) if found.first not in in_names]
    purposes = purposes_in(tokens)
    wanted = {found.first for found in phrases if isinstance(found.meaning, MoodSense)}
    wanted |= {found.first for found in pursuits}
    wanted |= {found.first for found in (*purposes["learning"], *purposes["dread"])}
    contexts = contexts_of(tokens, phrases, names.figures, wanted)

    evidence = evidence_in(tokens, phrases, contexts)
    mood = mood_from(evidence, sentiment)
    sentences = SentencePurposes(tokens, purposes, contexts, evidence)
    mentions: dict[str, Mention] = {}
    for mention in _mentions(tokens, names, pursuits, contexts):
        mentions.setdefault(mention.key, mention)
    return Reading(
        mentions=tuple(sorted(mentions.values(), key=lambda mention: mention.start)),
        mood=mood,
        feelings=feelings_from(evidence, mood),
        cues=tuple(
            Cue(tokens.said(first, stop), feeling, *tokens.span(first, stop))
            for first, stop, _, feeling, _ in evidence
            if feeling
        ),
        stance=sentences.stance(mood),
        key_quote=sentences.key_quote(mood, [person.first for person in names.people]),
        learned=sentences.learned(),
        worry=sentences.worry(),
        pronoun=names.stray_pronoun,
        relations=tuple(dict.fromkeys(names.relations)),
    )


def _mentions(
    tokens: Tokens,
    names: PeopleAndPlaces,
    pursuits: Sequence[FoundPhrase[tuple[SubjectKind, str] | None]],
    contexts: Mapping[int, WordContext],
) -> Iterator[Mention]:
    yield from (_as_written("person", person, tokens) for person in names.people)
    yield from (_as_written("place", place, tokens) for place in names.places)
    for first, stop, pursuit in pursuits:
        if pursuit and _took_place(contexts[first]):
            kind, key = pursuit
            name = key if kind == "activity" else None
            yield _as_written(kind, NamedPerson(first, stop, key.lower(), name), tokens)


def _took_place(context: WordContext) -> bool:
    is_denied = context.is_negated(_NEGATION_REACH_FOR_DEEDS) or context.clause.is_called_off
    return not (is_denied or context.is_planned or context.is_unreal)


def _as_written(kind: SubjectKind, named: NamedPerson, tokens: Tokens) -> Mention:
    start, stop = tokens.span(named.first, named.stop)
    return Mention(kind, named.key, named.name or tokens.text[start:stop], start, stop)
