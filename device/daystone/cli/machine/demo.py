"""A conversation with a throwaway diary, through the real models."""

import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import click
from dateutil.relativedelta import relativedelta

from daystone.app.daystone import Daystone
from daystone.app.installation import Installation
from daystone.audio import Sound
from daystone.audio.opus import RECORDING_RATE
from daystone.audio.wav import write_wav
from daystone.base.cancellation import never
from daystone.base.errors import HardwareError, ModelMissingError
from daystone.base.settings import Places
from daystone.cli import opening
from daystone.cli.output import json_option, show, turn_record, warn
from daystone.cli.talk import speak_reply, take_turn
from daystone.conversation.reply import Line, Turn
from daystone.diary.entry import Utterance
from daystone.engines.models.catalogue import ESSENTIAL_ROLES, ROLES
from daystone.engines.models.store import ModelStore
from daystone.text.language import Language, languages
from daystone.vault.keys import RootKey
from daystone.vault.spool import TakeInfo


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="daystone-demo",
    show_default=True,
    help="Where the replies go.",
)
@click.option("--quiet", is_flag=True, help="Do not play the replies.")
@json_option
def demo(out: Path, quiet: bool) -> None:
    """Hear Daystone at work on a sample year. It needs no hardware and leaves your diary alone."""
    here = opening.installation()
    models = _demo_models(here)
    out.mkdir(parents=True, exist_ok=True)
    plays = not quiet and _has_speaker(here)
    for language in languages().values():
        with sample_diary(here, models, language) as daystone:
            warn(f"\n{language.about.name}: a sample diary of {len(language.sample.entries)} entries")
            for number, (how, turn) in enumerate(_conversation(daystone, language), start=1):
                wav = out / f"{language.code}-{number}.wav"
                show(
                    turn_record(turn) | {"wav": str(wav)},
                    f"\nYou ({how}): {turn.heard}\nDaystone: {turn.reply.text}",
                )
                _voice(daystone, turn, wav, plays)
    warn(f"\nThe spoken replies are in {out.absolute()}.")


def _demo_models(here: Installation) -> ModelStore:
    """The demo set, with the owner's voices where there are any."""
    voices = {
        str(role): path for role in ROLES if role.startswith("voice-") and (path := here.models.find(role))
    }
    models = ModelStore(here.places.models, "demo", voices)
    if not all(map(models.find, ESSENTIAL_ROLES)):
        raise ModelMissingError("The demo's models are missing. Run `daystone models fetch demo` first.")
    return models


@contextmanager
def sample_diary(here: Installation, models: ModelStore, language: Language) -> Iterator[Daystone]:
    with tempfile.TemporaryDirectory(prefix="daystone-demo-") as folder:
        sample = Installation(Places(Path(folder), here.places.models))
        sample.models, sample.speaker, sample.language = models, here.speaker, language
        root = RootKey.generate()
        sample.vault.create(root, secrets.token_urlsafe())
        with closing(Daystone(sample, root, warn)) as daystone:
            now = daystone.clock.now()
            evening = now.time.replace(hour=20, minute=0) + (now.diary_day - now.time.date())
            for entry in language.sample.entries:
                time = evening - relativedelta(years=entry.years_ago) - timedelta(days=entry.days_ago)
                daystone.diary.scribe.add(
                    Utterance(entry.text, language.code, replace(now, time=time), imported=True)
                )
            opening.index_new_entries(daystone, len(language.sample.entries))
            yield daystone


def _conversation(daystone: Daystone, language: Language) -> Iterator[tuple[str, Turn]]:
    has_voice = any(
        daystone.installation.models.find(role) for role in ROLES if role == f"voice-{language.code}"
    )
    if not has_voice:
        warn("Its Piper voice is not installed, and eSpeak NG is hard to recognise, so lines are typed.")
    for line in language.sample.lines:
        now = daystone.clock.now()
        sounds = _spoken(daystone, Line(line, language.code)) if has_voice else []
        if sounds and (turn := daystone.hearing.answer(daystone.vault.spool.seal(sounds, TakeInfo(now)))):
            yield "spoken", turn
        else:
            yield "typed", take_turn(daystone, line, now)


def _spoken(daystone: Daystone, line: Line) -> list[Sound]:
    try:
        return [sound.at_rate(RECORDING_RATE) for sound in daystone.installation.speech.of_lines([line])]
    except ModelMissingError:
        return []


def _voice(daystone: Daystone, turn: Turn, wav: Path, plays: bool) -> None:
    def listen(reply: Iterable[Sound]) -> None:
        write_wav(wav, sounds := list(reply))
        if plays:
            daystone.installation.speaker.play(sounds, never)

    try:
        speak_reply(daystone, turn, listen)
    except (ModelMissingError, HardwareError) as error:
        warn(str(error))


def _has_speaker(here: Installation) -> bool:
    try:
        here.sound.device("output")
    except HardwareError:
        return False
    return True


COMMANDS = (demo,)
