"""Whether an entry tells of a thing as done, or only as planned, missed, dreamt, or done by someone else.

These are rules of thumb. They choose among entries, and no reply claims more for them than "sounds like".
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from daystone.diary.entry import Quote
from daystone.text.folding import fold
from daystone.text.language import Language, languages
from daystone.text.sentences import CLAUSE_MARK, whole_sentences
from daystone.text.words import words_of


@dataclass(frozen=True)
class Factuality:
    happened: bool = True
    # The stem of whoever did it, when that is someone other than the owner.
    doer: str | None = None
    # By telephone or letter, which is not seeing someone.
    is_remote: bool = False


def factuality_of(quote: Quote, terms_in: Callable[[str], int]) -> Factuality:
    """Judged on the clause with most of the terms, which `terms_in` counts in any text."""
    language = languages()[quote.entry.language]
    grammar = language.grammar
    verdicts, is_framed = [], False
    for sentence in map(fold, whole_sentences(quote.text)):
        is_framed |= bool(grammar.frames.search(sentence))
        for clause in (piece for part in CLAUSE_MARK.split(sentence) for piece in grammar.turns.split(part)):
            if count := terms_in(clause):
                is_real = not (is_framed or sentence.endswith("?"))
                happened = is_real and not _is_unreal(clause.strip(), language, terms_in)
                doer = _doer(clause, sentence, quote.text, language)
                found = Factuality(happened, doer, bool(grammar.remote.search(clause)))
                verdicts.append(((count, found.happened, found.doer is None, not found.is_remote), found))
    return max(verdicts, key=lambda verdict: verdict[0], default=((), Factuality()))[1]


def _is_unreal(clause: str, language: Language, terms_in: Callable[[str], int]) -> bool:
    """A plan or a failure reaches over what follows it: the tulips that will flower were still planted."""
    grammar = language.grammar
    markers = (*grammar.failures.finditer(clause), *grammar.plans.finditer(clause))
    is_called_off = bool(grammar.called_off.search(clause))
    return is_called_off or any(terms_in(clause[marker.start() :]) for marker in markers)


def _doer(clause: str, sentence: str, as_written: str, language: Language) -> str | None:
    words = [word for word in words_of(clause) if word.text not in language.grammar.padding]
    if len(words) < 2 or any(word.text in language.grammar.owner for word in words_of(sentence)):
        return None
    first, thesaurus = words[0], words[0].language.thesaurus
    is_person = first.stem in thesaurus.people or (first.is_name and first.stem not in thesaurus)
    if first.language.about.space:
        is_written_as_name = re.search(rf"\b{re.escape(first.text.title())}\b", as_written) is not None
        is_person |= is_written_as_name and not first.is_stop and first.stem not in thesaurus
        is_person &= first.language.morphology.is_verb(words[1].text) and not first.is_verb
    return first.stem if is_person else None
