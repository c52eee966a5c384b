"""Speech on its way into the diary. It is sealed as it is spoken, with the public key alone.

A take is a folder: `about.age`, then numbered pieces of one Ogg Opus stream. Whoever records or files a
take holds a lock on its folder, so a take that can be locked has been left behind and may be filed.
"""

import fcntl
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from daystone.audio import Sound
from daystone.audio.opus import OpusEncoder
from daystone.base.errors import DamagedError
from daystone.base.files import make_private_folder, sync
from daystone.base.moment import Moment
from daystone.vault.keys import PublicKey, RootKey
from daystone.vault.reserve import Reserve

LIVE_PIECE_SECONDS = 1.0
_FILE_PIECE_SECONDS = 300.0
_ABOUT = "about.age"
_SPENT = ".spent"
_TAKES_REMEMBERED = 6


@dataclass(frozen=True)
class TakeInfo:
    moment: Moment
    # Given as an entry, so never to be taken as a question.
    dictated: bool = False
    back_dated: bool = False
    # Heard after a question of Daystone's, with no press, so never to be taken as an entry.
    unprompted: bool = False
    audience: str = "owner"
    ref: str | None = None
    # Filled in by the spool: the ids of the takes before this one, latest first.
    follows: tuple[str, ...] = ()
    import_id: str | None = None
    # Its entry was in the trash, and is being made again.
    trashed: bool = False


class Take:
    """One recording in the spool, locked by this object until it is released or discarded."""

    def __init__(self, folder: Path) -> None:
        self.id = folder.name
        self.folder = folder
        self._lock: int | None = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.release()
            raise

    def pieces(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]*.age"))

    def about(self, root: RootKey) -> TakeInfo:
        try:
            return msgspec.json.decode(root.unseal((self.folder / _ABOUT).read_bytes()), type=TakeInfo)
        except (FileNotFoundError, msgspec.DecodeError):
            raise DamagedError(f"The recording in {self.folder} is damaged.") from None

    def earlier_take_waits(self, take_id: str) -> bool:
        return (self.folder.parent / take_id).exists()

    def opus(self, root: RootKey) -> bytes:
        """A damaged piece is a second's gap, unless it is the first, which holds the stream's header."""
        parts = []
        for piece in self.pieces():
            try:
                parts.append(root.unseal(piece.read_bytes()))
            except DamagedError:
                if not parts:
                    raise
        return b"".join(parts)

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def discard(self) -> None:
        # Renamed first, so that a half-removed take is never filed as a shorter one.
        spent = self.folder.rename(self.folder.with_suffix(_SPENT))
        shutil.rmtree(spent, ignore_errors=True)
        sync(spent.parent)
        self.release()


class Recorder:
    def __init__(self, take: Take, seal_to: Callable[[Path, bytes], None], piece_seconds: float) -> None:
        self.take = take
        self.seconds = 0.0
        self._seal_to = seal_to
        self._piece_seconds = piece_seconds
        self._encoder = OpusEncoder()
        self._unsealed = b""
        self._sealed_seconds = 0.0
        self._pieces = 0

    def write(self, sound: Sound) -> None:
        self._unsealed += self._encoder.encode(sound)
        self.seconds += sound.seconds
        if self.seconds - self._sealed_seconds >= self._piece_seconds:
            self._seal()

    def finish(self) -> Take:
        """On return the whole recording is durable."""
        self._unsealed += self._encoder.finish()
        self._seal()
        return self.take

    def _seal(self) -> None:
        self._seal_to(self.take.folder / f"{self._pieces:06}.age", self._unsealed)
        self._unsealed, self._sealed_seconds = b"", self.seconds
        self._pieces += 1


class Spool:
    def __init__(self, folder: Path, public: PublicKey) -> None:
        self._folder = folder
        self._public = public
        self.reserve = Reserve(folder.parent)
        self._latest: tuple[str, ...] = ()

    def record(self, about: TakeInfo) -> Recorder:
        take = self._begin(uuid.uuid4().hex)
        try:
            self._describe(take, about)
            return Recorder(take, self._seal_to, LIVE_PIECE_SECONDS)
        except BaseException:
            take.discard()
            raise

    def seal(self, sounds: Iterable[Sound], about: TakeInfo, take_id: str | None = None) -> Take:
        """Take in a whole file, or nothing of it: until it is described, it is no take."""
        take = self._begin(take_id or uuid.uuid4().hex)
        try:
            recorder = Recorder(take, self._seal_to, _FILE_PIECE_SECONDS)
            for sound in sounds:
                recorder.write(sound)
            recorder.finish()
            self._describe(take, about)
        except BaseException:
            take.discard()
            raise
        return take

    def take_back(self, recording_id: str, opus: bytes, about: TakeInfo) -> None:
        """A filed recording whose words were lost, to be heard and filed again."""
        take = self._begin(recording_id)
        try:
            self._seal_to(take.folder / f"{0:06}.age", opus)
            self._describe(take, about)
        finally:
            take.release()

    def waiting(self) -> list[str]:
        """The takes' ids, oldest first. A folder without its `about` file is still being made."""
        times = {}
        for about in self._folder.glob(f"*/{_ABOUT}"):
            if about.parent.suffix != _SPENT:
                try:
                    times[about.parent.name] = about.stat().st_mtime_ns
                except FileNotFoundError:
                    continue
        return sorted(times, key=times.__getitem__)

    def left_behind(self) -> Iterator[Take]:
        """Newest first, so that "keep that secret" is known before its entry could be read out."""
        for spent in self._folder.glob(f"*{_SPENT}"):
            shutil.rmtree(spent, ignore_errors=True)
        for take_id in reversed(self.waiting()):
            try:
                take = Take(self._folder / take_id)
            except (BlockingIOError, FileNotFoundError):
                continue
            try:
                if take.folder.exists():
                    yield take
            finally:
                take.release()

    def _begin(self, take_id: str) -> Take:
        self.reserve.make_room()
        make_private_folder(self._folder / take_id)
        return Take(self._folder / take_id)

    def _describe(self, take: Take, about: TakeInfo) -> None:
        if not about.dictated:
            earlier = self._latest or tuple(reversed(self.waiting()))
            about = replace(about, follows=earlier[:_TAKES_REMEMBERED])
            self._latest = (take.id, *about.follows)
        self._seal_to(take.folder / _ABOUT, msgspec.json.encode(about))

    def _seal_to(self, path: Path, content: bytes) -> None:
        self.reserve.write(path, self._public.seal(content))
