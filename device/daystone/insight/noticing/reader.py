"""The reading of one entry."""

from collections.abc import Iterator, Mapping, Sequence

from daystone.insight.noticing.mood import evidence_in, feelings_from, mood_from, phrases_in
from daystone.insight.noticing.people import Cast, NamedPerson
from daystone.insight.noticing.phrasebook import FoundPhrase, scan
from daystone.insight.noticing.purposes import Sentences, purposes_in
from daystone.insight.noticing.reading import Cue, Kind, Lessons, Mention, Reading
from daystone.insight.noticing.word_context import WordContext, settings_of
from daystone.insight.noticing.word_lists import Sense, vocabularies
from daystone.text.language import Language
from daystone.text.tokens import Tokens

_NOTHING_TAUGHT = Lessons()
# "Did not go for a run", 没去公园跑步.
_NEGATION_REACH_FOR_DEEDS = 4


def read(
    text: str, language: Language, lessons: Lessons = _NOTHING_TAUGHT, leaning: float | None = None
) -> Reading:
    """`leaning` is the embedder's view of the entry, from about -1 for low to 1 for glad."""
    tokens = Tokens(text, language)
    cast = Cast(tokens, lessons)
    # Joy and 欢欢 are people here, and no feelings.
    in_names = {at for each in (*cast.people, *cast.places) for at in range(each.first, each.stop)}
    phrases = [
        found
        for found in phrases_in(tokens, lessons.meanings)
        if not in_names.issuperset(range(found.first, found.stop))
    ]
    pursuits = [
        found
        for found in scan(tokens, [vocabulary.pursuits for vocabulary in vocabularies(tokens)])
        if found.first not in in_names
    ]
    purposes = purposes_in(tokens)
    wanted = {found.first for found in phrases if isinstance(found.meaning, Sense)}
    wanted |= {found.first for found in pursuits}
    wanted |= {found.first for found in (*purposes["learning"], *purposes["dread"])}
    settings = settings_of(tokens, phrases, cast.figures, wanted)

    evidence = evidence_in(tokens, phrases, settings)
    mood = mood_from(evidence, leaning)
    sentences = Sentences(tokens, purposes, settings, evidence)
    mentions: dict[str, Mention] = {}
    for mention in _mentions(tokens, cast, pursuits, settings):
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
        key_quote=sentences.key_quote(mood, [person.first for person in cast.people]),
        learned=sentences.learned(),
        worry=sentences.worry(),
        pronoun=cast.stray_pronoun,
        relations=tuple(dict.fromkeys(cast.relations)),
    )


def _mentions(
    tokens: Tokens,
    cast: Cast,
    pursuits: Sequence[FoundPhrase[tuple[Kind, str] | None]],
    settings: Mapping[int, WordContext],
) -> Iterator[Mention]:
    yield from (_as_written("person", person, tokens) for person in cast.people)
    yield from (_as_written("place", place, tokens) for place in cast.places)
    for first, stop, pursuit in pursuits:
        if pursuit and _took_place(settings[first]):
            kind, key = pursuit
            yield _as_written(
                kind, NamedPerson(first, stop, key.lower(), key if kind == "activity" else None), tokens
            )


def _took_place(setting: WordContext) -> bool:
    return not (
        setting.is_negated(_NEGATION_REACH_FOR_DEEDS)
        or setting.is_planned
        or setting.is_unreal
        or setting.clause.is_called_off
    )


def _as_written(kind: Kind, named: NamedPerson, tokens: Tokens) -> Mention:
    start, stop = tokens.span(named.first, named.stop)
    return Mention(kind, named.key, named.name or tokens.text[start:stop], start, stop)
