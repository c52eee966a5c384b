"""Which skill each piece of a request is for. Where the rules cannot tell, the language model picks.

Under its grammar the model can only name one skill for each piece. It writes none of the words, and it never
sees the diary.
"""

from contextlib import suppress
from dataclasses import dataclass

from daystone.conversation.request import Request
from daystone.conversation.routing import ENTRY, QUESTION, route_of_step, steps_of
from daystone.conversation.telling.quotes import MODEL_SECONDS
from daystone.engines.language_model import LanguageModelError, Prompt
from daystone.reminders.spoken_times import wish
from daystone.text.normalising import normalised

MOST_STEPS = 4
# By the names that the model knows them by.
_CHOICES = {"find": QUESTION, "remind": "remind", "note": ENTRY, "remember": "fact", "cannot": "cannot"}
_TOKENS_A_STEP = 6


@dataclass(frozen=True)
class Step:
    skill: str
    words: str
    changes: bool
    # It looks up what the next step is about; and that step, which takes what was found.
    is_for_next: bool = False
    refers_back: bool = False


def steps_for(request: Request) -> list[Step]:
    pieces = steps_of(request.said.text, request.language, request.today)
    if len(pieces) > MOST_STEPS:
        return [Step(ENTRY, piece, True) for piece in pieces]
    known = [_by_rule(request, piece) for piece in pieces]
    picked = _by_model(request, pieces, known) if None in known else []
    steps = []
    for at, (piece, found) in enumerate(zip(pieces, known, strict=True)):
        # With no model, words that fit no skill are offered as an entry, so that they are not lost.
        skill = found.skill if found else picked[at] if picked else ENTRY
        step = found or Step(skill, piece, skill not in (QUESTION, "cannot"))
        steps += _with_look_up(request, step) if skill == "remind" else [step]
    return steps


def _with_look_up(request: Request, step: Step) -> list[Step]:
    wanted, planning = wish(step.words, request.language, request.now), request.language.assistant.planning
    what = normalised(wanted.what, request.language) if wanted else ""
    if wanted and planning.referring.search(what):
        return [
            Step(QUESTION, wanted.what, False, is_for_next=True),
            Step("remind", step.words, True, refers_back=True),
        ]
    return [Step("remind", step.words, True, refers_back=bool(planning.pointing.fullmatch(what)))]


def _by_rule(request: Request, piece: str) -> Step | None:
    found = route_of_step(piece, request.language, request.today)
    if found.name == ENTRY:
        is_dictated = request.language.phrases.dictation.match(found.question.shape)
        return Step(ENTRY, piece, True) if is_dictated else None
    return Step(found.name, piece, found.intent == "command" and found.name != "cannot")


def _by_model(request: Request, pieces: list[str], known: list[Step | None]) -> list[str]:
    """A skill for each piece, or nothing if there is no model or it fails."""
    planning, unknown = request.language.assistant.planning, [at for at, it in enumerate(known) if it is None]
    grammar = "root ::= " + ' ", " '.join(["skill"] * len(unknown))
    grammar += "\nskill ::= " + " | ".join(f'"{name}"' for name in _CHOICES)
    asked = "\n".join(
        f"{number}. {' '.join(pieces[at].split())}" for number, at in enumerate(unknown, start=1)
    )
    prompt = Prompt(
        planning.instructions, tuple(planning.examples), asked, _TOKENS_A_STEP * len(unknown), grammar
    )
    with suppress(LanguageModelError):
        names = request.reteller.ask(request.language.code, prompt, MODEL_SECONDS, request.cancelled).split(
            ", "
        )
        if len(names) == len(unknown) and set(names) <= _CHOICES.keys():
            chosen = dict(zip(unknown, names, strict=True))
            return [_CHOICES[chosen.get(at, "note")] for at in range(len(pieces))]
    return []
