"""Measuring this machine."""

import resource
from collections.abc import Callable
from functools import partial
from statistics import median

import click

from daystone.audio import Sound
from daystone.base.cancellation import never
from daystone.cli import opening
from daystone.cli.machine.demo import sample_diary
from daystone.cli.output import show, warn
from daystone.doctor.bench import Conventional, own_turn
from daystone.engines.models.catalogue import ESSENTIAL_ROLES
from daystone.text.language import languages

_PAUSE_SECONDS = 0.5


@click.command()
@click.option(
    "--rounds", type=click.IntRange(1, 100), default=2, show_default=True, help="Times through the questions."
)
def bench(rounds: int) -> None:
    """Time each stage from the release of the button to the first sound, on a sample diary."""
    device, english = opening.this_device(), languages()["en"]
    for role in ESSENTIAL_ROLES:
        device.models.require(role)
    with sample_diary(device, device.models, english) as session:
        for missing in session.engines.warm():
            warn(missing)
        session.device.speech.rehearse(never)
        questions = [session.engines.voice("en").speak(line) for line in english.sample.lines[1:]] * rounds
        for when, pause in (("at the last word", 0), (f"{_PAUSE_SECONDS} s later", _PAUSE_SECONDS)):
            _report(f"Daystone, released {when}", partial(own_turn, session, pause_seconds=pause), questions)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
        show({"peak_megabytes": peak}, f"Peak memory so far, without the language model: {peak} MB")
        conventional = Conventional(session)
        conventional.turn(questions[0])
        _report("A conventional pipeline", conventional.turn, questions)


def _report(title: str, turn: Callable[[Sound], dict[str, float]], questions: list[Sound]) -> None:
    turns = [turn(question) for question in questions]
    total = round(median(sum(each.values()) for each in turns), 3)
    stages = {stage: round(median(each[stage] for each in turns), 3) for stage in turns[0]}
    lines = [f"{title}: {total:.2f} s"]
    lines += [f"    {stage:30}{seconds:.2f} s" for stage, seconds in stages.items()]
    show({"pipeline": title, "seconds": total, "stages": stages}, "\n".join(lines))
