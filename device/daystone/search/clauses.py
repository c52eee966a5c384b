"""Text as clauses of claims, which is the form in which a model's sentence is compared with its entry."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.text.locale_files import Grammar, Words
from daystone.text.sentences import CLAUSE_MARK, whole_sentences
from daystone.text.words import Word, words_of

OWNER = "<owner>"
# Fewer claims than this, beside the owner, say nothing.
FEWEST_CLAIMS = 2

# What splitting into words would lose: 3.5 against 35, -5 against 5, $5 against £5.
_SYMBOL = re.compile(r"(?<=\d)[.,:/](?=\d)|(?<!\w)-(?=\d)|[$£€¥%°+=<>]")
_ASIDE_STARTS, _ASIDE_ENDS = "0xa", "0xb"

# Words, each with whether it is part of an aside.
_Run: TypeAlias = list[tuple[Word, bool]]


@dataclass(frozen=True)
class Claim:
    # Stems; or characters, where two texts might be cut into words differently.
    units: list[str]
    # An aside, such as "this morning", may be left out whole, but never added.
    is_aside: bool = False


@dataclass
class Clause:
    sentence: int
    hedged: bool
    negated: bool
    # The first phrase is the clause's core. Each other one opens with a preposition or an "and".
    phrases: list[list[Claim]] = field(default_factory=lambda: [[]])
    # Its subject is the owner, said or understood, and is not among its claims.
    about_owner: bool = False
    about_someone_else: bool = False
    # The phrases up to and including the last that hedges.
    phrases_needed: int = 1
    # It makes sense only straight after the clause before it.
    is_dependent: bool = False


def claims_of(text: str, language: Language) -> list[str]:
    """Of the model's sentence, in which the owner is "you" and an "I" would be Daystone."""
    words = _words(fold(text), language)
    return [unit for word, _ in words for unit in _units(word, language, language.grammar.addressed)]


def clauses_of(text: str, language: Language) -> list[Clause]:
    grammar = language.grammar
    clauses: list[Clause] = []
    for number, sentence in enumerate(whole_sentences(text)):
        for part in map(fold, CLAUSE_MARK.split(sentence)):
            hedged, negated = bool(grammar.hedges.search(part)), bool(grammar.negations.search(part))
            for run in _split_at_conjunctions(_words(part, language), language):
                clause = Clause(number, hedged, negated)
                _find_subject(clause, run, clauses[-1] if clauses else None, language)
                _fill(clause, run, language)
                if clause.phrases[0]:
                    clauses.append(clause)
    return clauses


def _words(folded: str, language: Language) -> _Run:
    """Without padding, unless it can open a clause."""
    grammar = language.grammar
    marked = _SYMBOL.sub(lambda symbol: f" 0x{ord(symbol[0]):x} ", folded)
    marked = grammar.asides.sub(lambda aside: f" {_ASIDE_STARTS} {aside[0]} {_ASIDE_ENDS} ", marked)
    words, is_aside = [], False
    for word in words_of(marked):
        if word.text in (_ASIDE_STARTS, _ASIDE_ENDS):
            is_aside = word.text == _ASIDE_STARTS
        elif word.text not in grammar.padding or word.text in grammar.coverbs:
            words.append((word, is_aside))
    return words


def _split_at_conjunctions(words: _Run, language: Language) -> list[_Run]:
    grammar = language.grammar
    runs: list[_Run] = [[]]
    for at, (word, is_aside) in enumerate(words):
        following = next((each for each, aside in words[at + 1 : at + 8] if not aside), None)
        if word.text in grammar.joiners and (not runs[-1] or _opens_clause(following, grammar)):
            runs.append([])
        elif word.text in grammar.subordinators:
            runs.append([(word, is_aside)])
        else:
            runs[-1].append((word, is_aside))
    return [run for run in runs if run]


def _opens_clause(word: Word | None, grammar: Grammar) -> bool:
    """The "and" of "fish and chips" or "Tom and Ann left" joins no clauses."""
    return word is not None and (
        word.text in grammar.subjects or word.text in grammar.referring or word.is_verb
    )


def _find_subject(clause: Clause, run: _Run, before: Clause | None, language: Language) -> None:
    grammar = language.grammar
    words = [word for word, is_aside in run if not is_aside and not grammar.adverbials.fullmatch(word.text)]
    if not words:
        clause.is_dependent = True
        return
    opener = words[0]
    continues = before is not None and before.sentence == clause.sentence
    if opener.text in grammar.subjects:
        clause.about_owner = len(words) < 2 or not _is_person(words[1]) or bool(language.about.space)
        clause.about_someone_else = not clause.about_owner
    elif opener.text in grammar.coverbs or opener.is_verb:
        # A diary leaves out "I", until someone else has become the subject.
        clause.about_owner = not before or before.about_owner or not (continues or before.about_someone_else)
        clause.is_dependent = clause.about_someone_else = not clause.about_owner
    else:
        clause.about_someone_else = opener.text in grammar.referring or any(map(_is_person, words[:3]))
        clause.is_dependent = continues or opener.text in grammar.subordinators
    clause.is_dependent |= any(word.text in grammar.referring for word in words)


def _is_person(word: Word) -> bool:
    return word.stem in word.language.thesaurus.people or word.is_name


def _fill(clause: Clause, run: _Run, language: Language) -> None:
    grammar = language.grammar
    # "Fifty pounds on shoes and a coat" is not fifty pounds on shoes.
    has_amount = any(grammar.amounts.fullmatch(word.text) for word, _ in run)
    fewest = FEWEST_CLAIMS if clause.about_owner else FEWEST_CLAIMS + 1
    subject_is_to_come, is_hedge_placed = clause.about_owner, False
    for word, is_aside in run:
        opens_phrase = word.text in grammar.prepositions or (word.text in grammar.joiners and not has_amount)
        can_stand = len(clause.phrases) > 1 or len(clause.phrases[0]) >= fewest
        if opens_phrase and can_stand and not is_aside:
            clause.phrases.append([])
        if clause.hedged and (grammar.hedges.search(word.text) or not is_hedge_placed):
            clause.phrases_needed = len(clause.phrases)
            is_hedge_placed |= bool(grammar.hedges.search(word.text))
        if subject_is_to_come and word.text in grammar.subjects:
            subject_is_to_come = False
            continue
        subject_is_to_come &= is_aside or bool(grammar.adverbials.fullmatch(word.text))
        _append(clause.phrases[-1], _units(word, language, grammar.owner), is_aside and not clause.negated)


def _append(phrase: list[Claim], units: list[str], is_aside: bool) -> None:
    if is_aside and phrase and phrase[-1].is_aside:
        phrase[-1].units.extend(units)
    elif units:
        phrase.append(Claim(units, is_aside))


def _units(word: Word, language: Language, owner: Words) -> list[str]:
    grammar = language.grammar
    if word.text in grammar.joiners or word.text in grammar.padding:
        return []
    if word.text in owner:
        return [OWNER]
    stem = language.thesaurus.canonical(word.stem)
    if word.language.about.space:
        return [stem]
    return [OWNER if each in owner else each for each in stem if each not in grammar.padding]
