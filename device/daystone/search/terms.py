"""The words of a question's topic, and how much each matters."""

from dataclasses import dataclass, replace
from itertools import pairwise

from daystone.insight.noticing.read_entry import read
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.text.namesakes import Sense, namesakes
from daystone.text.thesaurus import LONGEST_PHRASE, PHRASE_JOINT
from daystone.text.words import Word, capitalised_names, words_of


@dataclass(frozen=True)
class Term:
    word: Word
    # An answer must hold every required term.
    required: bool
    # False for a light word, even one that is required for want of any other.
    is_weighty: bool
    is_name: bool
    # The words of a phrase or compound, which an entry may have apart.
    parts: tuple[Word, ...]
    # The word joined to each neighbour, since a misheard word is often cut in the wrong place.
    with_neighbours: tuple[str, ...]
    # For a word such as "May" or "will": the only sense in which it counts.
    sense: Sense | None = None
    # For a person: the stems of their other names, and the entries that the owner has linked to them.
    nicknames: frozenset[str] = frozenset()
    linked: frozenset[int] = frozenset()

    @property
    def answers(self) -> frozenset[str]:
        if self.sense:
            return self.nicknames
        return self.word.language.thesaurus.answers(self.word.stem) | self.nicknames

    def is_meant_in(self, text: str) -> bool:
        """Whether a text, as it was written, may use the word in this term's sense."""
        senses = namesakes(self.word.language).senses(self.word.text, text)
        return self.sense in senses or "either" in senses

    @property
    def is_decisive(self) -> bool:
        """No closeness in meaning makes up for its absence."""
        thesaurus = self.word.language.thesaurus
        return self.is_name or self.word.stem in thesaurus.people or self.word.stem in thesaurus.decisive


def terms_of(text: str, shape: str, language: Language) -> list[Term]:
    phrases, names = language.phrases, capitalised_names(text)
    asked_for = (group for found in phrases.asked_for.finditer(shape) for group in found.groups() if group)
    optional = {word.stem for word in words_of(" ".join(asked_for))}
    units = _units(words_of(_names_apart(phrases.framing.sub(" ", shape), text, language)), shape)
    terms = {}
    for at, (word, parts) in enumerate(units):
        thesaurus = word.language.thesaurus
        if sense := _sense_of(word, text):
            terms[word.stem] = Term(word, True, True, sense == "name", (word,), (), sense)
        elif not word.is_stop:
            is_name = word.text in names or (word.stem not in thesaurus and word.is_name)
            is_optional = optional >= {part.stem for part in parts} or word.stem in optional | thesaurus.light
            required = word.text in names or not is_optional
            beside = [unit for unit, _ in units[max(at - 1, 0) : at + 2]]
            content = tuple(part for part in parts if not part.is_stop)
            terms[word.stem] = Term(word, required, required, is_name, content, _joined(word, beside, shape))
    if not any(term.required for term in terms.values()):
        # With nothing weightier to go on, "what did I eat" is about eating.
        return [replace(term, required=at == len(terms) - 1) for at, term in enumerate(terms.values())]
    return list(terms.values())


def _sense_of(word: Word, text: str) -> Sense | None:
    """None where any use of the word will do, and for a stop word that is only that."""
    known = namesakes(word.language)
    senses = known.senses(word.text, text) if word.text in known.WORDS else set()
    if "name" in senses:
        return "name"
    if not (senses and word.is_stop):
        return None
    return "noun" if "noun" in senses else "name"


def _names_apart(topic: str, text: str, language: Language) -> str:
    """The segmenter tends to glue a verb on to a name that it does not know: 见小楠."""
    glued = [] if language.about.space else [word.text for word in words_of(topic) if len(word.text) > 2]
    mentions = read(text, language).mentions if glued else ()
    for name in (fold(mention.name) for mention in mentions if mention.kind == "person"):
        if any(name in word and name != word for word in glued):
            topic = topic.replace(name, f" {name} ")
    return topic


def _units(words: list[Word], shape: str) -> list[tuple[Word, list[Word]]]:
    """What the thesaurus knows is kept whole, even across words. Other compounds are taken apart."""
    units: list[tuple[Word, list[Word]]] = []
    at = 0
    while at < len(words):
        runs = (words[at : at + size] for size in range(min(LONGEST_PHRASE, len(words) - at), 1, -1))
        run = next((run for run in runs if _is_phrase(run, shape)), None)
        word = words[at]
        if run:
            units.append((_as_one(run), run))
        elif word.is_stop or word.stem in word.language.thesaurus:
            units.append((word, [word]))
        else:
            morphology = word.language.morphology
            pieces = (
                Word(text, morphology.stem(text), word.language) for text in morphology.pieces(word.text)
            )
            units += [(piece, [piece]) for piece in pieces]
        at += len(run) if run else 1
    return units


def _is_phrase(run: list[Word], shape: str) -> bool:
    whole = _as_one(run)
    if not whole.language.about.space and run[-1].is_stop:
        return False  # 卖了 is only 卖.
    return whole.text in shape and whole.stem in whole.language.thesaurus


def _as_one(run: list[Word]) -> Word:
    language = run[0].language
    joint = PHRASE_JOINT if language.about.space else ""
    text = language.about.space.join(word.text for word in run)
    return Word(text, joint.join(word.stem for word in run), language)


def _joined(word: Word, beside: list[Word], shape: str) -> tuple[str, ...]:
    space = word.language.about.space
    pairs = [(one.text, other.text) for one, other in pairwise(beside)]
    return tuple("".join(pair) for pair in pairs if space.join(pair) in shape)
