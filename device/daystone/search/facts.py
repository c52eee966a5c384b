"""The facts that answer a question."""

from daystone.diary.facts.store import Fact, Facts
from daystone.search.matching import Sentence
from daystone.search.terms import Term


def facts_answering(facts: Facts, terms: list[Term]) -> list[Fact]:
    """Those that hold every required term: the fullest first, and of equals the newest."""
    if not terms:
        return []
    held = {fact: {term for term in terms if Sentence(fact.text).has(term)} for fact in facts.current()}
    whole = [fact for fact, found in held.items() if all(term in found for term in terms if term.required)]
    return sorted(whole, key=lambda fact: -len(held[fact]))
