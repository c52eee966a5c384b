"""Turns of the conversation, typed or from audio files."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import click
import msgspec
from msgspec import Struct

from daystone.app.session import Session
from daystone.appliance.control import Order, send
from daystone.audio import SPEECH_RATE, Sound
from daystone.audio.decoding import read_sound_file
from daystone.audio.wav import write_wav
from daystone.base.errors import BadInputError, ModelMissingError
from daystone.base.moment import Moment
from daystone.cli import opening
from daystone.cli.backup.targets import back_up_if_asked
from daystone.cli.diary import SEALED_FOR_LATER, seal_file
from daystone.cli.lines import input_lines
from daystone.cli.output import as_json, show, turn_record, warn
from daystone.conversation import delivery
from daystone.conversation.dialogue import Turn
from daystone.conversation.lines import Line
from daystone.conversation.stand_in import StandIn
from daystone.diary.entry import GUEST_AUDIENCES, Utterance
from daystone.text.folding import simplified
from daystone.vault.spool import TakeInfo

say_to_option = click.option(
    "--say-to", metavar="FILE.wav", type=opening.PATH_TYPE, help="Save the spoken reply."
)


class _Asked(Struct):
    text: str | None = None
    audio: str | None = None
    now: str | None = None
    fresh: bool = False


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--audio", metavar="FILE", type=opening.PATH_TYPE, help="Hear this instead of TEXT.")
@click.option(
    "--jsonl", is_flag=True, help='Read {"text" or "audio", "now"?, "fresh"?} a line; print a turn a line.'
)
@click.option("--guest", type=click.Choice(GUEST_AUDIENCES), help="As a guest of this audience hears it.")
@say_to_option
@opening.now_option
def talk(
    words: tuple[str, ...],
    audio: Path | None,
    jsonl: bool,
    guest: str | None,
    say_to: Path | None,
    now: str | None,
) -> None:
    """Say something, as at the button: an entry, a question or a command."""
    if bool(words) + bool(audio) + jsonl != 1 or (jsonl and say_to):
        raise click.UsageError(
            "Give one of TEXT, --audio FILE and --jsonl. --say-to goes with the first two."
        )
    _check_destination(say_to, audio)
    with opening.opened() as session:
        moment = opening.moment(now, session)
        opening.warn_if_keywords_alone(session)
        stand_in = session.stand_in(guest) if guest else None
        if jsonl:
            _converse(session, now, stand_in)
        else:
            _deliver(session, take_turn(session, audio or " ".join(words), moment, stand_in), say_to)
            back_up_if_asked(session)


@click.command()
@click.argument("period", nargs=-1)
@say_to_option
@opening.now_option
def recap(period: tuple[str, ...], say_to: Path | None, now: str | None) -> None:
    """Look back on a period, such as "last month", 去年 or 2026-03. The default is this week."""
    _check_destination(say_to, None)
    with opening.opened() as session:
        _deliver(session, session.conversation.recap(" ".join(period), opening.moment(now, session)), say_to)


def take_turn(session: Session, said: str | Path, now: Moment, stand_in: StandIn | None = None) -> Turn:
    if stand_in:
        return _guests_turn(session, said, now, stand_in)
    if isinstance(said, str):
        turn = session.conversation.answer(session.conversation.typed(said, now))
    else:
        try:
            heard = session.hearing.answer(seal_file(session, said, TakeInfo(now)))
        except ModelMissingError as error:
            raise ModelMissingError(f"{error} {SEALED_FOR_LATER}") from None
        assert heard, "only a recording that nobody pressed for goes unanswered"
        turn = heard
    if turn.reply.locks:
        send(session.device.places.home, Order("lock"))
    if turn.reply.saved and session.engines.embedder:
        opening.index_new_entries(session, 1)
    return turn


def _guests_turn(session: Session, said: str | Path, now: Moment, stand_in: StandIn) -> Turn:
    """Nothing of it is kept, and the recogniser is not given the owner's word list."""
    if isinstance(said, str):
        return stand_in.answer(stand_in.typed(said, now))
    heard = session.engines.quick().transcribe(read_sound_file(said, SPEECH_RATE))
    return stand_in.answer(Utterance(simplified(heard.text), heard.language, now))


def speak_reply(session: Session, turn: Turn, listener: Callable[[Iterable[Sound]], None]) -> None:
    speech, after = session.device.speech, list[Line]()

    def sounds() -> Iterator[Sound]:
        yield from speech.of_reply(turn.reply, session.diary.recordings)
        # Which voice stands in is known only once it has spoken.
        after.extend([] if turn.is_guests else session.voice_notices(turn.reply.language))
        yield from speech.of_lines(after)

    listener(sounds())
    delivery.confirm(session.diary, turn, session.clock.now(), after=after)


def _deliver(session: Session, turn: Turn, say_to: Path | None) -> None:
    show(turn_record(turn), turn.reply.text)
    if say_to:
        speak_reply(session, turn, partial(write_wav, say_to))
    else:
        delivery.confirm(session.diary, turn, session.clock.now())


def _check_destination(say_to: Path | None, audio: Path | None) -> None:
    """Before the turn, so that a failure here cannot tempt anyone to say an entry twice."""
    if say_to and (say_to.is_dir() or not say_to.absolute().parent.is_dir()):
        raise BadInputError(f"Cannot write {say_to}: name a file in a folder that exists.")
    if say_to and audio and say_to.resolve() == audio.resolve():
        raise BadInputError("--say-to would overwrite the --audio file. Name another.")


def _converse(session: Session, now: str | None, stand_in: StandIn | None) -> None:
    """A bad line gets an error in place of its turn, and the lines after it are still answered."""
    exit_code = 0
    for number, line in enumerate(input_lines(), start=1):
        if line.strip():
            try:
                turn = _answer_line(session, line, now, stand_in)
                click.echo(as_json(turn_record(turn)))
                delivery.confirm(session.diary, turn, session.clock.now())
                back_up_if_asked(session)
            except (BadInputError, ModelMissingError) as error:
                warn(f"Line {number}: {error}")
                click.echo(as_json({"error": str(error)}))
                exit_code = exit_code or error.exit_code
    if exit_code:
        raise SystemExit(exit_code)


def _answer_line(session: Session, line: str, now: str | None, stand_in: StandIn | None) -> Turn:
    try:
        asked = msgspec.json.decode(line, type=_Asked)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f'{error}. Each line must be like {{"text": "..."}}.') from None
    if (asked.text is None) == (asked.audio is None):
        raise BadInputError('Give either "text" or "audio".')
    if asked.fresh:
        (stand_in or session.conversation).forget()
    said = Path(asked.audio) if asked.audio else asked.text or ""
    return take_turn(session, said, opening.moment(asked.now or now, session), stand_in)
