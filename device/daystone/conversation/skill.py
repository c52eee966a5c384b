"""What a skill declares about itself, and a route to one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from typing import Literal, TypeAlias

from daystone.search.question import Question
from daystone.text.language import Language

Intent: TypeAlias = Literal["entry", "question", "recap", "command", "nothing"]
# The two skills that take whatever no other does, and the recap.
ENTRY, QUESTION, RECAP = "entry", "question", "recap"


class Kind(Enum):
    """Each value is the usual rank of such a skill."""

    # A set phrase that follows up a reply, or steers the box: "tell me more", "delete that", "louder".
    CONTROL = 10
    # A set phrase too.
    RECAP = 15
    COMMAND = 20
    # It only reads, so it is answered without a press, and on a full disk.
    QUESTION = 30
    # A command whose words could well be an entry. Only the diary or the conversation can tell.
    GUESS = 40
    ENTRY = 50


_INTENTS: dict[Kind, Intent] = {Kind.RECAP: "recap", Kind.QUESTION: "question", Kind.ENTRY: "entry"}


@dataclass(frozen=True)
class Skill:
    # Its wordings stand under this name in each language's skills/ folder.
    name: str
    kind: Kind
    # Where the wordings of two skills overlap, the lower is tried first. None is the usual rank of its kind.
    rank: int | None = None
    # In place of wordings, for a request that takes a parser. It is given the day.
    recognises: Callable[[Question, date], bool] | None = None
    # Words of a guess that leave no doubt.
    sure_if: Callable[[str, Language], bool] | None = None
    for_guests: bool = False
    # Words heard without a press may be anybody's, so it has to be harmless or easily undone.
    without_press: bool = False
    # It is carried out later if nobody was there to answer, as while the box was locked.
    unattended: bool = False
    # It is still tried for words that are plainly dictated, or that name a tag.
    in_dictation: bool = False
    # It is obeyed in the middle of an interview, as every control is.
    interrupts: bool = False
    # Its words are never a mistaken entry, so they may expire unseen, as a set phrase may.
    is_unmistakable: bool = False
    # A reminder that is due does not follow its reply.
    holds_reminders: bool = False

    @property
    def intent(self) -> Intent:
        return _INTENTS.get(self.kind, "command")

    @property
    def is_control(self) -> bool:
        return self.kind is Kind.CONTROL

    @property
    def is_set_phrase(self) -> bool:
        return self.kind in (Kind.CONTROL, Kind.RECAP)

    @property
    def is_guess(self) -> bool:
        return self.kind is Kind.GUESS


@dataclass(frozen=True)
class Route:
    """One thing that some words could be."""

    skill: Skill
    question: Question
    # The folded words that the wording picked out.
    slots: Mapping[str, str] = field(default_factory=dict)
    # Of a request in several steps: the words of each, and the routes that they would have alone.
    pieces: Sequence[tuple[str, Sequence["Route"]]] = ()

    @property
    def is_sure(self) -> bool:
        sure_if, question = self.skill.sure_if, self.question
        return not self.skill.is_guess or bool(sure_if and sure_if(question.text, question.language))


def first_sure(routes: Sequence[Route]) -> Route:
    return next(it for it in routes if it.is_sure)
