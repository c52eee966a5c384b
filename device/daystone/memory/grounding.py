"""The check that a language model's sentence says nothing that its entry does not.

Finding each word in the entry is not enough: "Priya gave the key to the team" can be built from an entry
that says no such thing. A sentence passes only if it is the entry with things left out: whole clauses or
whole phrases, in their order, with the same subject, and never a negation, a hedge or a referent. It may
change person, tense, padding and exact synonyms. Whatever else is true but worded freely is refused too.
"""

import re
from dataclasses import dataclass, field

from daystone.language.language import Language
from daystone.language.script import fold
from daystone.language.sentences import CLAUSE_MARK, sentences
from daystone.language.words import Word, words_of

_OWNER = "<owner>"
_FEWEST_CLAIMS = 2
_MOST_CLAIMS = 120
# What splitting into words would lose: 3.5 against 35, -5 against 5, $5 against £5.
_SYMBOL = re.compile(r"(?<=\d)[.,:/](?=\d)|(?<!\w)-(?=\d)|[$£€¥%°+=<>]")


@dataclass
class _Clause:
    sentence: int
    # The first phrase is the clause's core; each other one opens with a preposition.
    phrases: list[list[str]] = field(default_factory=lambda: [[]])
    about_owner: bool = False
    # It makes sense only straight after the clause before it.
    leans: bool = False
    # Nothing of it may be left out.
    whole: bool = False
    hedged: bool = False
    negated: bool = False


def is_grounded(sentence: str, entry_text: str, language: Language) -> bool:
    if language.grammar.fictions.search(fold(entry_text)) or "?" in fold(sentence):
        return False
    claims = [
        claim for clause in _clauses(sentence, language) for phrase in clause.phrases for claim in phrase
    ]
    if not _FEWEST_CLAIMS <= len([claim for claim in claims if claim != _OWNER]) <= _MOST_CLAIMS:
        return False
    return _can_be_cut_from(claims, _clauses(entry_text, language))


def _can_be_cut_from(claims: list[str], clauses: list[_Clause]) -> bool:
    # Each state is how many claims are accounted for, and the last clause that was used.
    states = {(0, -1)}
    for index, clause in enumerate(clauses):
        states |= {
            (reached, index)
            for done, previous in states
            if _may_follow(clauses, previous, index)
            for reached in _cuts(claims, done, clause, clauses[index + 1 : index + 2])
        }
    return any(done == len(claims) and _may_end(clauses, last) for done, last in states)


def _cuts(claims: list[str], done: int, clause: _Clause, following: list[_Clause]) -> set[int]:
    """How far into the claims each allowed shortening of a clause reaches."""
    core, *rest = clause.phrases
    if claims[done : done + len(core)] != core:
        return set()
    # Phrases go only from the end: without its middle, "a call with a friend from Paris" is from Paris.
    reached, ends = done + len(core), set()
    for phrase in rest:
        # A clause that leans on this one may be about the very phrase that would go.
        if not clause.whole and (reached == len(claims) or not any(other.leans for other in following)):
            ends.add(reached)
        if claims[reached : reached + len(phrase)] != phrase:
            return ends
        reached += len(phrase)
    return ends | {reached}


def _may_follow(clauses: list[_Clause], previous: int, index: int) -> bool:
    clause = clauses[index]
    if previous == index - 1:
        return True
    skipped = [other for other in clauses[previous + 1 : index] if other.sentence == clause.sentence]
    return (
        not clause.leans
        and _may_end(clauses, previous)
        and not any(each.hedged or each.negated for each in skipped)
    )


def _may_end(clauses: list[_Clause], last: int) -> bool:
    rest = [other for other in clauses[last + 1 :] if last >= 0 and other.sentence == clauses[last].sentence]
    return not any(other.hedged or other.negated for other in rest)


def _clauses(text: str, language: Language) -> list[_Clause]:
    clauses: list[_Clause] = []
    for number, span in enumerate(sentences(text, longest_seconds=float("inf"))):
        for part in CLAUSE_MARK.split(text[slice(*span)]):
            folded = fold(part)
            words = words_of(_SYMBOL.sub(lambda symbol: f" 0x{ord(symbol[0]):x} ", folded))
            for run in _split_at_conjunctions(words, language):
                clause = _clause(run, number, clauses[-1] if clauses else None, language)
                clause.hedged = bool(language.grammar.hedges.search(folded))
                clause.negated = bool(language.grammar.negations.search(folded))
                clause.whole = clause.hedged or clause.negated
                if clause.phrases[0]:
                    clauses.append(clause)
    return clauses


def _split_at_conjunctions(words: list[Word], language: Language) -> list[list[Word]]:
    grammar = language.grammar
    runs: list[list[Word]] = [[]]
    for at, word in enumerate(words):
        following = next((each for each in words[at + 1 :] if each.text not in grammar.padding), None)
        if word.text in grammar.joiners and (not runs[-1] or _opens_clause(following, language)):
            runs.append([])
        elif word.text in grammar.subordinators:
            runs.append([word])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]


def _opens_clause(word: Word | None, language: Language) -> bool:
    """The "and" of "fish and chips" or "Tom and Ann left" joins no clauses."""
    grammar = language.grammar
    return word is not None and (
        word.text in grammar.subjects
        or word.text in grammar.referring
        or word.language.wording.is_verb(word.text)
    )


def _clause(words: list[Word], sentence: int, before: _Clause | None, language: Language) -> _Clause:
    grammar = language.grammar
    clause = _Clause(sentence)
    kept = [word for word in words if word.text not in grammar.padding]
    if not kept:
        return clause
    opener = kept[0]
    if opener.text in grammar.subjects:
        clause.about_owner = True
    elif opener.language.wording.is_verb(opener.text) and (before is None or before.about_owner):
        # A diary leaves out "I", until someone else has become the subject.
        clause.about_owner = True
        clause.phrases[0].append(_OWNER)
    else:
        continues = before is not None and before.sentence == sentence
        clause.leans = (
            continues or opener.language.wording.is_verb(opener.text) or opener.text in grammar.subordinators
        )
    clause.leans |= any(word.text in grammar.referring for word in kept)
    for word in kept:
        if word.text in grammar.prepositions and _is_statement(clause):
            clause.phrases.append([])
        clause.phrases[-1] += _claims(word, language)
    return clause


def _is_statement(clause: _Clause) -> bool:
    """Whether what has been read so far can stand without the phrase that comes next."""
    return len(clause.phrases) > 1 or len(clause.phrases[0]) > _FEWEST_CLAIMS


def _claims(word: Word, language: Language) -> list[str]:
    grammar = language.grammar
    if word.text in grammar.subjects or word.text in grammar.owner:
        return [_OWNER]
    stem = language.thesaurus.canonical(word.stem)
    # Where a script has no spaces, two texts may be cut into words differently.
    return [stem] if word.language.about.space else list(stem)
