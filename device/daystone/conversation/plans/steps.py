"""Which skill each piece of a request is for. Where the rules cannot tell, the language model picks.

Under its grammar the model can only name one skill for each piece. It writes none of the words, and it never
sees the diary.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from daystone.conversation.dialogue import Request
from daystone.conversation.skill import ENTRY, QUESTION, Route, first_sure
from daystone.conversation.telling.quotes import MODEL_SECONDS
from daystone.engines.language_model import LanguageModelError, Prompt
from daystone.reminders.spoken_times import requested_reminder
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
    # Those that its words would have alone.
    routes: Sequence[Route] = ()


def steps_for(request: Request) -> list[Step]:
    pieces = request.routes[0].pieces
    if len(pieces) > MOST_STEPS:
        return [Step(ENTRY, words, True) for words, _ in pieces]
    known = [_by_rule(words, first_sure(routes)) for words, routes in pieces]
    picked = _by_model(request, [words for words, _ in pieces], known) if None in known else []
    steps = []
    for at, ((words, routes), found) in enumerate(zip(pieces, known, strict=True)):
        # With no model, words that fit no skill are offered as an entry, so that they are not lost.
        skill = found.skill if found else picked[at] if picked else ENTRY
        step = replace(found or Step(skill, words, skill not in (QUESTION, "cannot")), routes=routes)
        steps += _with_look_up(request, step) if skill == "remind" else [step]
    return steps


def _with_look_up(request: Request, step: Step) -> list[Step]:
    wanted, planning = (
        requested_reminder(step.words, request.language, request.now),
        request.language.assistant.planning,
    )
    what = normalised(wanted.what, request.language) if wanted else ""
    if wanted and planning.referring.search(what):
        return [
            Step(QUESTION, wanted.what, False, is_for_next=True),
            Step("remind", step.words, True, refers_back=True),
        ]
    return [Step("remind", step.words, True, refers_back=bool(planning.pointing.fullmatch(what)))]


def _by_rule(words: str, route: Route) -> Step | None:
    skill, question = route.skill, route.question
    if skill.name == ENTRY:
        return Step(ENTRY, words, True) if question.language.phrases.dictation.match(question.shape) else None
    return Step(skill.name, words, skill.intent == "command" and skill.name != "cannot")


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
