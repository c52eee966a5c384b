"""Looking for a person under each of their names."""

from dataclasses import replace

from daystone.diary.entry import Scope
from daystone.insight.insights import Insights
from daystone.insight.noticing.person_keys import key_of
from daystone.search.question import Question
from daystone.text.words import words_of


def with_nicknames(question: Question, scope: Scope, insight: Insights) -> Question:
    """The same question, knowing the nicknames and the links that the owner has confirmed."""
    same, links = insight.teachings.values("same"), insight.teachings.of("appears")
    if not scope.is_owners or not (same or links):
        return question
    terms = []
    for term in question.terms:
        keys = insight.subjects.keys_of(key_of(term.word.text))
        others = [words_of(key) for key in keys if keys[1:]]
        linked = {link.entry for link in links if link.subject in keys}
        # A name of several words has no one stem to be looked up by.
        if any(words[1:] for words in others) and (person := insight.subjects.find("person", keys[0], scope)):
            linked |= set(person.seqs)
        stems = {words[0].stem for words in others if len(words) == 1}
        stems |= {it for stem in stems for it in term.word.language.thesaurus.answers(stem)}
        terms.append(replace(term, nicknames=frozenset(stems), linked=frozenset(linked)))
    return replace(question, known_terms=tuple(terms))
