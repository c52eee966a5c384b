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

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.audio import Sound
from daystone.audio.opus import RECORDING_RATE
from daystone.audio.wav import write_wav
from daystone.base.cancellation import never
from daystone.base.errors import HardwareError, ModelMissingError
from daystone.base.settings import Places
from daystone.cli import opening
from daystone.cli.output import show, turn_record, warn
from daystone.cli.talk import speak_reply, take_turn
from daystone.conversation.dialogue import Turn
from daystone.conversation.lines import Line
from daystone.diary.entry import Utterance
from daystone.engines.models.catalogue import ESSENTIAL_ROLES, ROLES
from daystone.engines.models.store import ModelStore
from daystone.text.language import Language, languages
from daystone.vault.keys import RootKey
from daystone.vault.spool import TakeInfo


@click.command()
@click.option(
    "--out", type=opening.PATH_TYPE, default="daystone-demo", show_default=True, help="Where the replies go."
)
@click.option("--quiet", is_flag=True, help="Do not play the replies.")
def demo(out: Path, quiet: bool) -> None:
    """Hear Daystone at work on a sample year. It needs no hardware and leaves your diary alone."""
    device = opening.this_device()
    models = _demo_models(device)
    out.mkdir(parents=True, exist_ok=True)
    plays = not quiet and not device.sound.trouble("output")
    for language in languages().values():
        with sample_diary(device, models, language) as session:
            warn(f"\n{language.about.name}: a sample diary of {len(language.sample.entries)} entries")
            for number, (how, turn) in enumerate(_conversation(session, language), start=1):
                wav = out / f"{language.code}-{number}.wav"
                exchange = f"\nYou ({how}): {turn.heard}\nDaystone: {turn.reply.text}"
                show(turn_record(turn) | {"wav": str(wav)}, exchange)
                _voice(session, turn, wav, plays)
    warn(f"\nThe spoken replies are in {out.absolute()}.")


def _demo_models(device: Device) -> ModelStore:
    """The demo set, with the owner's voices where there are any."""
    voices = {
        str(role): path for role in ROLES if role.startswith("voice-") and (path := device.models.find(role))
    }
    models = ModelStore(device.places.models, "demo", voices)
    if not all(map(models.find, ESSENTIAL_ROLES)):
        raise ModelMissingError("The demo's models are missing. Run `daystone models fetch demo` first.")
    return models


@contextmanager
def sample_diary(device: Device, models: ModelStore, language: Language) -> Iterator[Session]:
    with tempfile.TemporaryDirectory(prefix="daystone-demo-") as folder:
        sample = Device(Places(Path(folder), device.places.models), warn)
        sample.models, sample.speaker, sample.language = models, device.speaker, language
        root = RootKey.generate()
        sample.vault.create(root, secrets.token_urlsafe())
        with closing(Session(sample, root)) as session:
            now = session.clock.now()
            evening = now.time.replace(hour=20, minute=0) + (now.diary_day - now.time.date())
            for entry in language.sample.entries:
                time = evening - relativedelta(years=entry.years_ago) - timedelta(days=entry.days_ago)
                said = Utterance(entry.text, language.code, replace(now, time=time), imported=True)
                session.diary.scribe.add(said)
            opening.index_new_entries(session, len(language.sample.entries))
            yield session


def _conversation(session: Session, language: Language) -> Iterator[tuple[str, Turn]]:
    has_voice = any(session.device.models.find(role) for role in ROLES if role == f"voice-{language.code}")
    if not has_voice:
        warn("Its Piper voice is not installed, and eSpeak NG is hard to recognise, so lines are typed.")
    for line in language.sample.lines:
        now = session.clock.now()
        sounds = _spoken(session, Line(line, language.code)) if has_voice else []
        if sounds and (turn := session.hearing.answer(session.vault.spool.seal(sounds, TakeInfo(now)))):
            yield "spoken", turn
        else:
            yield "typed", take_turn(session, line, now)


def _spoken(session: Session, line: Line) -> list[Sound]:
    try:
        return [sound.at_rate(RECORDING_RATE) for sound in session.device.speech.of_lines([line])]
    except ModelMissingError:
        return []


def _voice(session: Session, turn: Turn, wav: Path, plays: bool) -> None:
    def listen(reply: Iterable[Sound]) -> None:
        write_wav(wav, sounds := list(reply))
        if plays:
            session.device.speaker.play(sounds, never)

    try:
        speak_reply(session, turn, listen)
    except (ModelMissingError, HardwareError) as error:
        warn(error)
