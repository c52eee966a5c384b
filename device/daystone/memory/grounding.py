"""The check that a language model's sentence says nothing that its entry does not.

Finding each word in the entry is not enough: "Priya gave the key to the team" can be built from an entry
that says no such thing. A sentence passes only if it is the entry with things left out: whole clauses or
whole phrases, in their order, with the same subject, and never a negation, a hedge or a referent. It may
change person, tense, padding and exact synonyms. Whatever else is true but worded freely is refused too.
"""

from daystone.language.language import Language
from daystone.language.script import fold
from daystone.memory.clauses import FEWEST_CLAIMS, OWNER, Claim, Clause, claims_of, clauses_of

_MOST_CLAIMS = 120
_NONE = -1


def is_grounded(sentence: str, entry_text: str, language: Language) -> bool:
    if language.grammar.fictions.search(fold(entry_text)) or "?" in fold(sentence):
        return False
    claims = claims_of(sentence, language)
    if not FEWEST_CLAIMS <= len(claims) - claims.count(OWNER) <= _MOST_CLAIMS:
        return False
    clauses = clauses_of(entry_text, language)
    # Each state is how many claims are accounted for, and the last clause that was used.
    states = {(0, _NONE)}
    for index, clause in enumerate(clauses):
        is_leant_on = any(other.leans for other in clauses[index + 1 : index + 2])
        states |= {
            (reached, index)
            for done, previous in states
            if _may_follow(clauses, previous, index)
            for start in _after_subject(
                claims, done, clause, previous == _NONE or clauses[previous].about_owner
            )
            for reached in _cuts(claims, start, clause, is_leant_on)
            if reached > done
        }
    return any(done == len(claims) and _may_end(clauses, last) for done, last in states)


def _after_subject(claims: list[str], done: int, clause: Clause, owner_is_understood: bool) -> set[int]:
    if not clause.about_owner:
        return {done}
    said = {done + 1} if claims[done : done + 1] == [OWNER] else set()
    return said | {done} if owner_is_understood else said


def _cuts(claims: list[str], start: int, clause: Clause, is_leant_on: bool) -> set[int]:
    """How far into the claims each allowed shortening of a clause reaches.

    Phrases go only from the end: without its middle, "a call with a friend from Paris" is from Paris.
    """
    reached, ends = _through(claims, {start}, clause.phrases[0]), set()
    for at, phrase in enumerate(clause.phrases[1:], start=1):
        if not clause.negated and at >= clause.phrases_needed:
            # A clause that leans on this one may be about the very phrase that would go.
            ends |= {end for end in reached if not is_leant_on or end == len(claims)}
        reached = _through(claims, reached, phrase)
    return ends | reached


def _through(claims: list[str], starts: set[int], phrase: list[Claim]) -> set[int]:
    for claim in phrase:
        size = len(claim.units)
        matched = {at + size for at in starts if claims[at : at + size] == claim.units}
        starts = matched | starts if claim.is_aside else matched
    return starts


def _may_follow(clauses: list[Clause], previous: int, index: int) -> bool:
    clause = clauses[index]
    if previous == index - 1:
        return True
    skipped = (other for other in clauses[previous + 1 : index] if other.sentence == clause.sentence)
    return (
        not clause.leans
        and _may_end(clauses, previous)
        and not any(it.hedged or it.negated for it in skipped)
    )


def _may_end(clauses: list[Clause], last: int) -> bool:
    if last == _NONE:
        return True
    rest = [other for other in clauses[last + 1 :] if other.sentence == clauses[last].sentence]
    # "I gave up coffee after lunch" is not "I gave up coffee".
    limits_negation = clauses[last].negated and any(other.leans for other in rest[:1])
    return not limits_negation and not any(other.hedged or (other.negated and other.leans) for other in rest)
