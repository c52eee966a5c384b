"""Asking the language model to put a stretch of one entry briefly, and using only what passes the check."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass

from daystone.diary.entry import Quote
from daystone.engines.language_model import LanguageModel, Prompt, whole_answer
from daystone.search.grounding import is_grounded
from daystone.text.language import languages
from daystone.text.markup import strip_markup
from daystone.text.sentences import seconds_to_say, sentences, whole_sentences

_MOST_TOKENS = 70
_CONTEXT_SECONDS = 25
_SENTENCE_OVER = re.compile(r"[。！？\n]|[.!?]\s")


@dataclass(frozen=True)
class Draft:
    sentence: str
    source: Quote
    grounded: bool


class Reteller:
    def __init__(self, models: Mapping[str, LanguageModel]) -> None:
        """`models` has the model for each language that there is one for."""
        self._models = models

    def speaks(self, language_code: str) -> bool:
        return language_code in self._models

    def ask(self, language_code: str, prompt: Prompt, seconds: float, cancelled: Callable[[], bool]) -> str:
        """A whole answer, which must never be spoken. Empty with no model. Raises LanguageModelError."""
        if not self.speaks(language_code):
            return ""
        return whole_answer(self._models[language_code], prompt, seconds, cancelled)

    def draft(
        self, quote: Quote, question: str | None, seconds: float, cancelled: Callable[[], bool]
    ) -> Draft:
        """One request sees one entry, so a sentence can only cite that one. Raises LanguageModelError."""
        language = languages()[quote.entry.language]
        grammar = language.grammar
        source = _with_context(quote)
        text = " ".join(strip_markup(source.text).split())
        request = (grammar.question if question else grammar.request).format(text=text, question=question)
        prompt = Prompt(grammar.instructions, tuple(grammar.examples), request, _MOST_TOKENS)
        written = ""
        with closing(self._models[language.code].write(prompt, seconds, cancelled)) as pieces:
            for piece in pieces:
                written += piece
                if _SENTENCE_OVER.search(written.lstrip()) and len(whole_sentences(written + " x")) > 1:
                    break
        first = next(iter(whole_sentences(written)), "")
        return Draft(first, source, not cancelled() and is_grounded(first, quote.entry.text, language))


def _with_context(quote: Quote) -> Quote:
    """The quote's sentences in full, and the following ones while there is room."""
    text = quote.entry.text
    spans = [span for span in sentences(text, float("inf")) if span[1] > quote.start]
    if not spans or seconds_to_say(text[slice(*spans[0])]) > 3 * _CONTEXT_SECONDS:
        return quote
    start, stop = spans[0]
    for _, end in spans[1:]:
        if stop >= quote.stop and seconds_to_say(text[start:end]) > _CONTEXT_SECONDS:
            break
        stop = end
    return Quote(quote.entry, start, stop)
