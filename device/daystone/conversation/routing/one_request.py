"""The routes of words that ask for one thing at most, the likeliest first."""

from datetime import date

from daystone.conversation.skill import ENTRY, QUESTION, Route, Skill
from daystone.conversation.skills import skills
from daystone.conversation.wordings import LONGEST_REQUEST, Shapes
from daystone.diary.secrecy import asks_for_secrecy, is_only_secrecy
from daystone.diary.tags.spoken import tags_in
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.search.question import Question
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.text.sentences import seconds_to_say, sentences

_LONGEST_MARKED_QUESTION_SECONDS = 30


class OneRequest:
    def __init__(self, text: str, language: Language, today: date) -> None:
        self._text = text
        self._today = today
        self.question = Question.parse(text[:LONGEST_REQUEST], language, today)
        self._shapes = Shapes(self.question)

    def routes(self) -> list[Route]:
        return self.settled_routes() or self.open_routes()

    def settled_routes(self) -> list[Route]:
        """Empty unless the words are a set phrase, or are plainly for the diary."""
        text, language, entry = self._text, self.question.language, self._to(ENTRY)
        if len(text) > LONGEST_REQUEST or speaks_of_self_harm(text):
            return [entry]
        if name := self._shapes.set_phrase([it.name for it in skills().values() if it.is_set_phrase]):
            return [self._to(name)]
        if asks_for_secrecy(text):
            return [self._to("secret") if is_only_secrecy(text, language) else entry]
        if language.phrases.dictation.match(self.question.shape) or tags_in(text, language):
            return [*self._worded([it for it in skills().values() if it.in_dictation]), entry]
        return []

    def open_routes(self) -> list[Route]:
        """Each request that the words fit, and last a plain question or an entry."""
        requests = self._worded([it for it in skills().values() if not it.is_set_phrase])
        return [*requests, self._to(QUESTION if self._is_question() else ENTRY)]

    def _to(self, name: str) -> Route:
        return Route(skills()[name], self.question)

    def _worded(self, candidates: list[Skill]) -> list[Route]:
        routes = []
        for skill in candidates:
            if skill.recognises and skill.recognises(self.question, self._today):
                routes.append(Route(skill, self.question))
            routes += [Route(skill, self.question, slots) for slots in self._shapes.slots(skill.name)]
        return routes

    def _is_question(self) -> bool:
        text, question, language = self._text, self.question, self.question.language
        # The full stop of a phrase such as "Mar. 3" ends no sentence.
        if len(sentences(question.shape, float("inf"))) <= 1:
            return _asks(question)
        spans = sentences(text, float("inf"))
        parts = [Question.parse(text[slice(*span)], language, self._today) for span in spans]
        parts = [part for part in parts if language.phrases.openers.sub("", part.shape)]
        return 0 < len(parts) <= 2 and all(map(_asks, parts))


def _asks(sentence: Question) -> bool:
    phrases, shape = sentence.language.phrases, sentence.shape
    is_marked = fold(sentence.text).rstrip("\"'” !").endswith("?")
    longest = _LONGEST_MARKED_QUESTION_SECONDS if is_marked else phrases.longest_question_seconds
    if seconds_to_say(sentence.text) > longest:
        return False
    if phrases.request.match(shape):
        return True
    if phrases.musing.search(shape) or phrases.statement.search(shape):
        return False
    return bool(phrases.question.match(shape) or (is_marked and phrases.marked_question.search(shape)))
