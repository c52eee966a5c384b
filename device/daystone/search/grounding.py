"""The check that a language model's sentence says nothing that its entry does not.

Finding each word in the entry is not enough: "Priya gave the key to the team" can be built from an entry
that says no such thing. A sentence passes only if it is the entry with things left out: whole clauses or
whole phrases, in their order, with the same subject, and never a negation, a hedge or a referent. It may
change person, tense, padding and exact synonyms. Whatever else is true but worded freely is refused too.
"""

from itertools import zip_longest
from typing import TypeAlias

from daystone.search.clauses import FEWEST_CLAIMS, OWNER, Claim, Clause, claims_of, clauses_of
from daystone.text.folding import fold
from daystone.text.language import Language

_MOST_CLAIMS = 120

# How many claims are accounted for, and whether the owner is understood as the next subject.
_Progress: TypeAlias = tuple[int, bool]


def is_grounded(sentence: str, entry_text: str, language: Language) -> bool:
    if language.grammar.fictions.search(fold(entry_text)) or "?" in fold(sentence):
        return False
    claims = claims_of(sentence, language)
    if not FEWEST_CLAIMS <= len(claims) - claims.count(OWNER) <= _MOST_CLAIMS:
        return False
    return len(claims) in _accounted_for(claims, clauses_of(entry_text, language))


def _accounted_for(claims: list[str], clauses: list[Clause]) -> set[int]:
    """How many of the claims each allowed shortening of the entry gives, in one pass over its clauses."""
    # Those that may stop where they are; those of them that may skip to this clause; those just before it.
    ended: set[_Progress] = {(0, True)}
    skipping, adjacent = set(ended), set(ended)
    for index, (clause, may_end) in enumerate(zip(clauses, _may_end(clauses), strict=True)):
        if index and clause.sentence != clauses[index - 1].sentence:
            skipping = set(ended)
        has_dependent = any(other.is_dependent for other in clauses[index + 1 : index + 2])
        adjacent = {
            (reached, clause.about_owner)
            for done, owner_is_understood in (adjacent if clause.is_dependent else adjacent | skipping)
            for start in _after_subject(claims, done, clause, owner_is_understood)
            for reached in _cuts(claims, start, clause, has_dependent)
            if reached > done
        }
        if clause.hedged or clause.negated:
            skipping = set()
        if may_end:
            ended |= adjacent
            skipping |= adjacent
    return {done for done, _ in ended}


def _after_subject(claims: list[str], done: int, clause: Clause, owner_is_understood: bool) -> set[int]:
    if not clause.about_owner:
        return {done}
    said = {done + 1} if claims[done : done + 1] == [OWNER] else set()
    return said | {done} if owner_is_understood else said


def _cuts(claims: list[str], start: int, clause: Clause, has_dependent: bool) -> set[int]:
    """How far into the claims each allowed shortening of a clause reaches.

    Phrases go only from the end: without its middle, "a call with a friend from Paris" is from Paris.
    """
    reached, ends = _through(claims, {start}, clause.phrases[0]), set()
    for at, phrase in enumerate(clause.phrases[1:], start=1):
        if not reached:
            break
        if not clause.negated and at >= clause.phrases_needed:
            # A clause that depends on this one may be about the very phrase that would go.
            ends |= {end for end in reached if not has_dependent or end == len(claims)}
        reached = _through(claims, reached, phrase)
    return ends | reached


def _through(claims: list[str], starts: set[int], phrase: list[Claim]) -> set[int]:
    for claim in phrase:
        size = len(claim.units)
        matched = {at + size for at in starts if claims[at : at + size] == claim.units}
        starts = matched | starts if claim.is_aside else matched
    return starts


def _may_end(clauses: list[Clause]) -> list[bool]:
    """For each clause, whether the rest of its sentence may be left out."""
    verdicts, rest_is_needed = [], False
    for clause, following in reversed(list(zip_longest(clauses, clauses[1:]))):
        if following is None or following.sentence != clause.sentence:
            rest_is_needed = limits_negation = False
        else:
            rest_is_needed |= following.hedged or (following.negated and following.is_dependent)
            # "I gave up coffee after lunch" is not "I gave up coffee".
            limits_negation = clause.negated and following.is_dependent
        verdicts.append(not (rest_is_needed or limits_negation))
    return verdicts[::-1]
