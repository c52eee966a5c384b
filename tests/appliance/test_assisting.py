"""Reminders, offers and guests, at the button."""

import secrets
from dataclasses import replace
from datetime import timedelta

from daystone.audio import chimes
from daystone.diary.entry import Utterance
from daystone.reminders.alarm_times import Alarms
from daystone.reminders.ringer import Ringer
from daystone.vault.key_stick import STICK_FILE
from daystone.vault.keys import KeyFile
from daystone.when.future.schedule import Schedule
from tests.appliance.conftest import eventually
from tests.fakes import FakeClock, at


def set_due(box):
    with box.opened() as session:
        now = session.local_now()
        session.diary.reminders.add(
            "ring the plumber", Schedule.once(now - timedelta(seconds=5)), now - timedelta(hours=1)
        )


def has_chimed(box):
    return any(sound.seconds == chimes.REMINDER.seconds for sound in box.speaker.played)


def test_a_due_reminder_chimes_and_waits_and_one_silent_tap_tells_it(box):
    set_due(box)
    box.start()
    eventually(lambda: has_chimed(box) and box.light.shown[-1] == "reminder")
    assert box.voice.said == []
    box.recogniser.texts = [""]
    box.button.tap()
    box.expect("listening")
    box.microphone.hear(4, speech=False)
    box.expect("saved", "speaking", "idle")
    assert "ring the plumber" in " ".join(box.voice.said)
    eventually(lambda: box.light.shown[-1] == "off")
    assert box.entries_at_end() == []


def test_an_entry_made_while_one_is_due_is_kept_and_then_it_is_told(box):
    set_due(box)
    said = box.start().turn("Planted a pear tree.")
    assert said.startswith("Saved. Here is your reminder")
    assert [entry.text for entry in box.entries_at_end()] == ["Planted a pear tree."]


def test_a_locked_box_chimes_knowing_only_the_time(box):
    set_due(box)
    assert not any(b"plumber" in path.read_bytes() for path in box.home.rglob("*") if path.is_file())
    box.start(locked=True)
    eventually(lambda: has_chimed(box))
    said = box.turn()
    assert ("A reminder is due" in said, "plumber" in said) == (True, False)
    box.order("unlock")
    assert "plumber" in box.turn()


def test_it_chimes_three_times_or_until_somebody_comes(tmp_path):
    clock, alarms = FakeClock(), Alarms(tmp_path)
    alarms.put([at().time.timestamp() + 60 * minutes for minutes in (1, 30)])
    ringer, chimed = Ringer(alarms, clock), []
    for minute in range(60):
        clock.now = lambda minute=minute: replace(at(), time=at().time + timedelta(minutes=minute))
        chimed += [minute] * ringer.must_chime()
        if minute == 31:
            ringer.answered()
    assert chimed == [1, 3, 5, 30]


def test_an_offer_pulses_the_light_and_is_answered_without_a_press(box):
    with box.opened() as session:
        now = session.clock.now()
        then = at(f"{now.diary_day.replace(year=now.diary_day.year - 4)}T12:00")
        entry = session.diary.entries.add(Utterance("Planted a pear tree.", "en", then))
        session.diary.resurfacing.tiers.set_tier(entry, "unforgettable", now.diary_day)
        session.diary.choose({"quiet-from": "00:00", "quiet-until": "00:00", "morning-brief": "off"})
    box.start()
    eventually(lambda: box.light.shown[-1] == "offer")
    assert box.voice.said == []
    assert box.turn("Bought stamps.", then="listening").endswith("Would you like to hear it?")
    box.recogniser.texts = ["Yes please."]
    box.microphone.hear(1)
    box.microphone.hear(1.5, speech=False)
    box.expect("speaking", "idle")
    assert "4 years ago today" in " ".join(box.voice.said).replace("four", "4")
    eventually(lambda: box.light.shown[-1] == "off")


def host(box):
    with box.opened() as session:
        now = session.clock.now()
        for text, audience in (("Planted a pear tree.", "friends"), ("Pruned the plum tree.", "owner")):
            session.diary.entries.add(Utterance(text, "en", now, audience=audience))
        session.diary.insight.vocabulary.add("Victor")
        session.diary.guests.let_in("friends", now)


def test_in_guest_mode_the_button_is_the_stand_in_and_tells_no_reminder(box):
    host(box)
    set_due(box)
    said = box.start().turn("What did you do today?")
    assert [words in said for words in ("stand-in", "pear", "plum")] == [True, True, False]
    assert box.engines.words == []
    assert "cannot keep" in box.turn("I was here.")
    box.order("lock")
    box.turn("And here too.")
    box.order("unlock")
    assert "stand-in" in box.turn("Hello.")
    assert len(box.entries_at_end()) == 2
    with box.opened() as session:
        assert "I was here." in [
            turn.said.text for turn in session.diary.turns.oldest_first() if not turn.told
        ]


def test_only_a_stick_that_is_newly_plugged_in_ends_guest_mode(box, tmp_path):
    host(box)
    (stick := tmp_path / "stick").mkdir()
    (box.home / "settings.toml").write_text(f'[board]\nkey-stick-folders = ["{stick}"]')
    KeyFile(box.home / "key-stick.json").write(box.root, secret := secrets.token_hex(32), is_random=True)
    (stick / STICK_FILE).write_text(secret)
    box.start(locked=True)
    eventually(lambda: not box.order("status").locked)
    assert "stand-in" in box.turn("Hello.")
    (stick / STICK_FILE).unlink()
    eventually(lambda: not box.service.lock_state._sticks_seen)
    (stick / STICK_FILE).write_text(secret)

    def has_ended():
        with box.opened() as session:
            return session.diary.guests.at_device() is None

    eventually(has_ended)
    assert "plum" in box.turn("What did I do today?")
