import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.backup.contents import OWNED_FILES, OWNED_TABLES
from daystone.backup.format import BACKUP_FORMAT
from daystone.base.errors import BadInputError, WrongKeyError
from daystone.base.settings import change_settings, read_settings
from daystone.diary.entry import Scope, Utterance
from daystone.search.question import Question
from daystone.text.language import languages
from daystone.vault.keys import RootKey
from daystone.vault.spool import TakeInfo
from daystone.when.future.schedule import Schedule
from tests.backup.device import Device, files_in, restored, snapshots
from tests.fakes import at, tone

# Made again from the entries, or about this device's own work.
NOT_THE_OWNERS = re.compile(
    "keywords.*|mentioned_days|passages|unembedded|recaps|attempts|erased_recordings|changes|backup_.*|sqlite_.*"
    "|unread|readings|appearances|offers|guest_links|withdrawals"
)


def lived_in(device):
    diary = device.diary
    device.wrote("Up betimes, marker.", "1660-02-29T07:00", ref="marker")
    spoken = device.wrote("Planted a pair tree.", "2025-12-31T21:00", audio=3000)
    diary.entries.correct(spoken, "Planted a pear tree, marker.", "en")
    ring = device.wrote("给妈妈买了戒指。marker", "2026-06-30T02:00", audio=500, audience="secret")
    diary.scribe.trash(device.wrote("Regretted, marker.", audio=100), at())
    said = Utterance("Was it a marker?", "en", at(), heard_by="fake")
    device.vault.recordings.store(said.id, b"marker")
    diary.turns.add(said, "question")
    for word in ("Nora", "marker", "Nora"):
        diary.insight.vocabulary.add(word)
    diary.bookkeeping.put("secret marker", "marker")
    diary.imports.begin("marker.zip", at())
    diary.insight.teacher.define("marker", "proud")
    diary.resurfacing.tiers.set_tier(spoken, "unforgettable", at().diary_day)
    diary.scribe.add_afterthought(spoken, Utterance("It bore fruit, marker.", "en", at()))
    diary.recaps.day_pages.edit(spoken.day, "private", "A page, marker.")
    fact, _ = diary.facts.add("My marker is blue.", languages()["en"], at().diary_day)
    diary.sources.link(fact.id, [said.id])
    diary.turns.mark_waiting(said.id)
    diary.recaps.day_pages.edit(ring.day, "private", "Quiet. 给妈妈买了戒指。")
    diary.reminders.add("marker", Schedule.once(at("2027-03-01T09:00").time), at().time)
    diary.scribe.add_to_profile("name", Utterance("Marker.", "en", at()))
    for day in range(1, 6):
        device.wrote("A day in spring.", f"2026-04-0{day}")
    diary.insight.reader.read_some()
    assert diary.recaps.portraits.make_next(at().diary_day)
    for name in OWNED_FILES:
        (device.home / name).write_text("# marker 日记\n")
    device.vault.spool.seal([tone(1.5)], TakeInfo(at(), ref="marker")).release()


def test_a_device_keeps_its_own_board_and_takes_the_diarys_language(device, disk, blank):
    change_settings(device.home, {"language": "zh", "board.profile": "aiy-voice-hat"})
    device.wrote("Rain.")
    device.run()
    change_settings(home := blank(), {"board.profile": "respeaker-2mic"})
    settings = read_settings(restored(disk, home).home, languages())
    assert (settings.language, settings.board.profile) == ("zh", "respeaker-2mic")
    assert "aiy-voice-hat" in (home / "settings.from-backup.toml").read_text()


@pytest.mark.parametrize("is_serving", [False, True])
@pytest.mark.parametrize("own", ["demo", None])
def test_a_device_keeps_its_model_set_and_one_that_has_none_takes_the_diarys(
    device, disk, blank, own, is_serving
):
    change_settings(device.home, {"models.set": "nas", "page.host": "10.0.0.9"})
    device.run()
    home = blank()
    if own:
        change_settings(home, {"models.set": own})
    settings = read_settings(restored(disk, home, is_serving=is_serving).home, languages())
    assert settings.models.set == (own or "nas")
    assert (settings.page.host == "127.0.0.1") == bool(own or is_serving)


@pytest.mark.parametrize("by", ["passphrase", "recovery key"])
def test_everything_comes_back(device, disk, blank, by):
    lived_in(device)
    device.run()
    replacement = restored(disk, blank(), *([device.root] if by == "recovery key" else []))
    assert replacement.everything() == device.everything()
    question = Question.parse("pear", languages()["en"], at().diary_day)
    assert [entry.text for entry in replacement.diary.search.hits(question, Scope.on_screen(), 5)] == [
        "Planted a pear tree, marker."
    ]
    assert replacement.vault.database.value("SELECT count(*) FROM unembedded") == 11
    assert replacement.wrote("And on it goes.").seq == 12


def test_no_table_of_the_owners_is_left_out(device):
    rows = device.vault.database.rows
    tables = {name for (name,) in rows("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    assert {table for table in tables if not NOT_THE_OWNERS.fullmatch(table)} == set(OWNED_TABLES)
    counted = rows("SELECT tbl_name FROM sqlite_schema WHERE type = 'trigger' AND sql LIKE '%INTO changes%'")
    assert sorted(table for (table,) in counted) == sorted(OWNED_TABLES * 3)
    lived_in(device)
    assert all(device.everything()[table] for table in OWNED_TABLES), "the round trip must try every table"
    kinds = {
        kind for table in OWNED_TABLES for (kind,) in rows("SELECT type FROM pragma_table_info(?)", (table,))
    }
    assert kinds <= {"TEXT", "INTEGER", "REAL"}, "JSON cannot carry the others"


def test_the_target_shows_nothing(device, disk):
    lived_in(device)
    device.run()
    for path, content in files_in(disk).items():
        name = str(path.relative_to(device.device_folder(disk)))
        assert re.fullmatch(
            r"key.json|snapshots/\d+.age|data/./[0-9a-f]{32}.age|waiting/[-0-9a-f]+.tar", name
        )
        assert not re.search(rb"marker|OggS|Nora|2025-12|AGE-SECRET", content)


def test_one_new_entry_sends_little_and_no_change_sends_nothing(device, disk):
    with device.diary.transaction():
        for month in range(120):
            device.wrote("An ordinary day. " * 20, f"{2017 + month // 12}-{month % 12 + 1:02}-01", audio=2000)
    device.run()
    for day in range(45):
        device.clock.wait(days=1)
        device.wrote(f"Day {day}.", audio=40_000)
        device.run()
        assert len(device.wire.requests) <= 13
        assert len(device.wire.written()) == 3
        assert sum(device.wire.written().values()) < 40_000 + 45_000
    device.run()
    before = files_in(disk)
    device.vault.database.rows("UPDATE entries SET settled = settled")
    assert (device.run().files_sent, device.wire.written(), files_in(disk)) == (0, {}, before)


def test_an_earlier_snapshot_can_be_chosen(device, disk, blank):
    for text in ("First.", "Second."):
        device.wrote(text)
        device.run()
    assert restored(disk, blank(), snapshot=snapshots(disk, device.root)[1].id).texts() == ["First."]
    with pytest.raises(BadInputError, match="no such snapshot"):
        restored(disk, blank(), snapshot="../1")


def test_an_entry_that_moves_during_a_backup_is_in_it_once(device, disk, blank):
    device.wrote("January.", "2026-01-05")
    moving = device.wrote("Re-dated.", "2026-03-05", audio=100)

    def meddle(request, send):
        if request[0] == "write" and "/data/" in request[1]:
            device.vault.database.rows(
                "UPDATE entries SET day = day - 50 WHERE seq = ? AND day > ?",
                (moving.seq, moving.day.toordinal() - 1),
            )
        return send()

    device.wire.meddle = meddle
    device.run()
    assert restored(disk, blank()).everything() == device.everything()


def test_wrong_keys_open_nothing(device, disk, blank):
    device.run()
    for secret, message in (
        ("quite another passphrase here", "passphrase opens no"),
        (RootKey.generate(), "no diary"),
    ):
        with pytest.raises(WrongKeyError, match=message):
            restored(disk, home := blank(), secret)
        assert not home.exists()


def test_a_restore_never_touches_a_diary_or_the_remains_of_one(device, disk, blank):
    device.wrote("Mine.", audio=10)
    device.run()
    before = files_in(device.home)
    with pytest.raises(BadInputError, match="already a diary"):
        restored(disk, device.home)
    assert files_in(device.home) == before
    shutil.copytree(device.home / "recordings", (home := blank()) / "recordings")
    with pytest.raises(BadInputError, match="left from another diary"):
        restored(disk, home)


def test_the_lines_in_the_manual_read_a_backup(device, disk, tmp_path):
    lived_in(device)
    device.run()
    device.wrote("One more.", audio=10)
    device.run()
    page = (Path(__file__).parents[2] / "docs/reference/backup-format.md").read_text()
    [lines] = re.findall(r"```sh\n(.*?)```", page, re.S)
    (out := tmp_path / "out").mkdir()
    (out / "recovery-key.txt").write_text(device.root.recovery_key)
    lines = re.sub("(?m)^folder=.*", f"folder='{device.device_folder(disk)}'", lines)
    subprocess.run(["sh", "-ec", lines], cwd=out, check=True)
    assert (out / "diary.txt").read_text().splitlines() == [
        "1660-02-29  Up betimes, marker.",
        "2025-12-31  Planted a pear tree, marker.",
        *(f"2026-04-0{day}  A day in spring." for day in range(1, 6)),
        "2026-06-29  给妈妈买了戒指。marker",
        "2026-12-31  It bore fruit, marker.",
        "2026-12-31  Marker.",
        "2026-12-31  One more.",
    ]
    recordings = device.everything()["recordings"]
    assert [path.read_bytes() == recordings[path.stem] for path in out.glob("*.opus")] == [True] * 4


@pytest.mark.parametrize("version", range(1, BACKUP_FORMAT + 1))
def test_a_backup_of_every_format_restores_whole(version, blank):
    """The folders in formats/ are never made again."""
    old = restored(Path(__file__).with_name("formats") / str(version), blank(), "a diary of format one")
    assert sorted(old.texts()) == ["Planted a pear tree.", "Regretted.", "Up betimes.", "给妈妈买了戒指。"]
    held = old.everything()
    assert [len(held[name]) for name in ("turns", "vocabulary", "targets", "recordings", "files")] == [1] * 5
    assert len(old.vault.spool.waiting()) == 1


STEPS = st.tuples(
    st.sampled_from(["write", "speak", "erase", "correct", "move", "run", "run", "wait"]), st.integers(0, 40)
)


@pytest.fixture
def in_haste(monkeypatch):
    """Without what guards against power cuts, dead shares and weak passphrases, which other tests hold."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr("daystone.backup.target._within", lambda _, work: work())
    monkeypatch.setattr("daystone.vault.passphrases.is_guessable", lambda _: False)


@pytest.mark.usefixtures("in_haste")
@settings(max_examples=25)
@given(st.lists(STEPS, min_size=8, max_size=30))
def test_every_kept_snapshot_is_the_diary_as_it_was(tmp_path_factory, steps):
    folder, states = tmp_path_factory.mktemp("life"), {}
    device = Device(folder / "home").add_target(folder / "disk")
    for step, number in [*steps, ("run", 0)]:
        entries = device.diary.entries.select("1")
        if step in ("write", "speak") or (not entries and step != "run"):
            device.wrote(f"Entry {number}.", f"2026-0{number % 2 + 1}-10", audio=50 * (step != "write"))
        elif step == "run":
            device.run()
            states[snapshots(folder / "disk", device.root)[0].id] = device.everything()
        elif step == "wait":
            device.clock.wait(days=number)
        elif step == "erase":
            device.erase(entries[number % len(entries)])
        elif step == "correct":
            device.diary.entries.correct(entries[number % len(entries)], f"Corrected {number % 2}.", "en")
        else:
            device.vault.database.rows("UPDATE entries SET day = day + 31 WHERE seq % 3 = ?", (number % 3,))
    assert device.verify().damage == []
    for found in snapshots(folder / "disk", device.root):
        assert (
            restored(folder / "disk", folder / found.id, device.root, found.id).everything()
            == states[found.id]
        )
