import subprocess
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.audio import join
from daystone.audio.decoding import read_recording
from daystone.base.errors import BadInputError, DamagedError
from daystone.vault.spool import TakeInfo
from tests.fakes import at, tone


def seconds_in(take, vault):
    return join(read_recording(take.opus(vault.root))).seconds


@settings(max_examples=15)
@given(st.lists(st.floats(0.01, 0.9), max_size=8), st.sampled_from([16_000, 44_100, 48_000]))
def test_a_cut_loses_under_two_seconds_and_a_finish_loses_nothing(vault, blocks, rate):
    recorder = vault.spool.record(TakeInfo(at(), audience="family"))
    for seconds in blocks:
        recorder.write(tone(seconds, rate))
    assert seconds_in(recorder.take, vault) > sum(blocks) - 2
    take = recorder.finish()
    assert seconds_in(take, vault) == pytest.approx(sum(blocks), abs=0.03)
    assert replace(take.about(vault.root), follows=()) == TakeInfo(at(), audience="family")
    take.discard()


def test_a_take_is_offered_for_filing_only_once_its_recorder_lets_go(vault):
    take = vault.spool.seal([tone(1)], TakeInfo(at()))
    assert list(vault.spool.left_behind()) == []
    take.release()
    assert [left.id for left in vault.spool.left_behind()] == [take.id]


def test_a_file_that_fails_half_way_leaves_nothing(vault):
    def sounds():
        yield tone(1)
        raise BadInputError

    with pytest.raises(BadInputError):
        vault.spool.seal(sounds(), TakeInfo(at()))
    assert vault.spool.waiting() == []


def test_a_recording_opens_with_the_stock_age_tool(vault, tmp_path):
    take = vault.spool.seal([tone(2)], TakeInfo(at()))
    vault.recordings.store(take.id, take.opus(vault.root))
    [sealed] = (tmp_path / "home" / "recordings").rglob("*.opus.age")
    assert b"Opus" not in sealed.read_bytes()
    opened = subprocess.run(
        ["age", "--decrypt", "--identity", "-", sealed],
        input=vault.root.recovery_key.encode(),
        capture_output=True,
        check=True,
    )
    assert opened.stdout.startswith(b"OggS")
    assert join(read_recording(opened.stdout)).seconds == pytest.approx(2, abs=0.03)

    sealed.write_bytes(sealed.read_bytes()[:-1])
    with pytest.raises(DamagedError):
        vault.recordings.read(take.id)


def test_a_damaged_piece_costs_only_its_own_second(vault):
    recorder = vault.spool.record(TakeInfo(at()))
    for _ in range(6):
        recorder.write(tone(1))
    take = recorder.finish()
    take.pieces()[3].write_bytes(b"rot")
    assert seconds_in(take, vault) > 4.5
