from datetime import UTC, datetime, time, timedelta

import pytest

from daystone.hardware import clock
from daystone.text.language import languages
from tests.appliance.conftest import eventually

TWO_WEEKS = 14 * 24 * 3600


class Machine:
    """One with no clock battery, which has started two weeks behind."""

    def __init__(self, monkeypatch, folder):
        self.is_synchronised = False
        self.boot = folder / "boot_id"
        self.boot.write_text("first")
        real = clock.time.time
        monkeypatch.setattr(clock, "is_synchronised", lambda: self.is_synchronised)
        monkeypatch.setattr(clock, "_BOOT_ID", self.boot)
        monkeypatch.setattr(clock, "_system_time", lambda: real() - TWO_WEEKS * (not self.is_synchronised))


@pytest.fixture
def machine(box, monkeypatch, tmp_path):
    (box.home / "settings.toml").write_text("[board]\nclock-battery = false\n")
    return Machine(monkeypatch, tmp_path)


def is_just_now(entry):
    return (
        abs(entry.moment.time - datetime.now(UTC)) < timedelta(minutes=5)
        and entry.day == entry.moment.diary_day
    )


def test_an_entry_is_redated_when_the_network_sets_the_clock(box, machine):
    assert "clock may be wrong" in box.start().turn()
    [entry] = box.entries()
    assert not entry.moment.clock_trusted
    assert not is_just_now(entry)
    machine.is_synchronised = True
    [entry] = box.entries_at_end()
    assert entry.moment.clock_trusted
    assert is_just_now(entry)


def test_so_is_one_that_stayed_locked_until_after_another_power_cut(box, machine):
    box.start(locked=True).turn()
    machine.is_synchronised = True
    eventually((box.home / "clock.json").exists)
    machine.boot.write_text("second")
    machine.is_synchronised = False
    assert is_just_now(*box.entries_at_end())


@pytest.mark.parametrize(
    ("words", "yes"),
    [
        ("Set the date to the 5th of March 2031 at 3.30 p.m.", "Yes."),
        ("把日期设为2031年3月5日下午三点半", "好的"),
    ],
)
def test_with_no_network_the_date_is_set_by_voice_once_it_is_confirmed(box, machine, words, yes):
    box.start().turn()
    box.turn(words, then="listening")
    assert box.entries()[0].day.year < 2031
    box.turn(yes)
    box.turn("Planted a plum tree.")
    assert [f"{entry.moment.time:%Y-%m-%d %H}" for entry in box.entries()] == ["2031-03-05 15"] * 2

    machine.is_synchronised = True
    assert all(map(is_just_now, box.entries_at_end()))


def test_a_date_without_its_year_is_the_one_ahead_of_a_clock_that_has_stopped(box, machine):
    today = datetime.now()
    box.start().turn(f"Set the date to {today.day} {today:%B}", then="listening")
    box.turn("yes")
    assert box.device().clock.now().time.date() == today.date()


def test_a_voice_cannot_move_a_clock_that_keeps_time(box):
    assert "keeps its own time" in box.start().turn("Set the date to 5 March 2031")


@pytest.mark.parametrize(
    ("code", "words", "expected"),
    [
        ("en", "three thirty pm", time(15, 30)),
        ("en", "5 march 2031 at 09:05", time(9, 5)),
        ("en", "nine oh five in the evening", time(21, 5)),
        ("en", "quarter to 8 in the morning", time(7, 45)),
        ("en", "half past ten", time(10, 30)),
        ("en", "noon", time(12)),
        ("en", "12 a.m", time(0)),
        ("en", "5 march 2031", None),
        ("en", "25:00", None),
        ("zh", "晚上八点零五分", time(20, 5)),
        ("zh", "两点一刻", time(2, 15)),
        ("zh", "15:40", time(15, 40)),
        ("zh", "三月五号", None),
    ],
)
def test_a_time_of_day_is_read_as_people_say_it(code, words, expected):
    assert languages()[code].dates.clock_time(words) == expected
