import numpy as np
import pytest

from daystone.audio import join
from daystone.audio.decoding import read_sound_file
from daystone.audio.wav import write_wav
from daystone.base.errors import BadInputError
from tests.audio_files import FORMATS, save
from tests.fakes import tone


def read(path):
    return join(read_sound_file(path, 16_000))


@pytest.mark.parametrize(("name", "codec", "rate", "layout"), FORMATS)
def test_every_format_rate_and_layout_gives_the_same_sound(tmp_path, name, codec, rate, layout):
    sound = read(save(tmp_path / name, tone(2), codec, rate, layout))
    assert sound.seconds == pytest.approx(2, abs=0.15)
    assert np.abs(np.fft.rfft(sound.samples)).argmax() / sound.seconds == pytest.approx(440, abs=2)


def test_the_content_decides_the_format_and_not_the_name(tmp_path):
    path = save(tmp_path / "memo.m4a", tone(1), "aac", 44_100, "mono").rename(tmp_path / "http:memo%d.wav")
    assert read(path).seconds == pytest.approx(1, abs=0.1)


def test_a_wav_cut_off_while_it_was_recorded_gives_what_it_has(tmp_path):
    path = tmp_path / "cut.wav"
    write_wav(path, [tone(2)])
    path.write_bytes(path.read_bytes()[:44_145])
    assert read(path).seconds == pytest.approx(1, abs=0.01)


def test_a_recording_with_a_damaged_stretch_gives_the_rest(tmp_path):
    path = save(tmp_path / "memo.mp3", tone(10), "libmp3lame", 44_100, "mono")
    whole = path.read_bytes()
    path.write_bytes(whole[:20_000] + b"\xff" * 600 + whole[20_600:])
    assert read(path).seconds > 9.5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Dear diary\n" * 100, "not audio"),
        (b"ffconcat version 1.0\nfile other.wav\n", "not audio"),
    ],
)
def test_what_is_not_sound_is_refused_with_its_cause(tmp_path, content, cause):
    write_wav(tmp_path / "other.wav", [tone(1)])
    (tmp_path / "memo.wav").write_bytes(content)
    with pytest.raises(BadInputError, match=cause):
        read(tmp_path / "memo.wav")


def test_a_missing_file_a_folder_and_a_bare_header_are_refused(tmp_path):
    write_wav(tmp_path / "header.wav", [])
    for path, cause in (
        (tmp_path / "absent.wav", "No such"),
        (tmp_path, "directory"),
        (tmp_path / "header.wav", "no sound"),
    ):
        with pytest.raises(BadInputError, match=cause):
            read(path)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("daystone.audio.decoding.LONGEST_FILE_HOURS", 0.0005)
    write_wav(tmp_path / "long.wav", [tone(3)])
    with pytest.raises(BadInputError, match="longer than"):
        next(read_sound_file(tmp_path / "long.wav", 16_000))
