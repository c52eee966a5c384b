import json
import os
from zoneinfo import ZoneInfo

import av
import pytest

from daystone.audio.wav import write_wav
from daystone.base.errors import BadInputError, ModelMissingError
from daystone.conversation.hearing import Hearing
from daystone.diary.entry import Scope
from daystone.exchange.importing import Importer
from tests.exchange.importing import imported, read
from tests.fakes import FakeEngines, at, tone

DUPLICATES = "date,text\n2024-03-05,Rain.\n2024-03-05,Rain.\n2024-03-06,Rain.\n"


def texts(diary):
    return [entry.text for entry in diary.entries.oldest_first(Scope.on_screen())]


def test_twice_adds_nothing_and_real_twins_both_stay(diary, vault, saved):
    path = saved("a.csv", DUPLICATES)
    assert imported(diary, vault, path) == 3
    first, second, _ = diary.entries.oldest_first(Scope.on_screen())
    diary.entries.correct(first, "Drizzle.", "en")
    diary.scribe.trash(second, at())
    assert imported(diary, vault, path, zone=ZoneInfo("Asia/Shanghai")) == 0
    assert imported(diary, vault, saved("later.csv", DUPLICATES + "2024-03-07,Rain.\n")) == 1
    assert [each.entries for each in diary.imports.all()] == [2, 1]


def test_an_interrupted_import_goes_on_and_is_undone_as_one(diary, vault, saved, owner):
    owner.says("Said aloud.")
    path = saved(
        "a.jsonl", "\n".join(json.dumps({"time": "2024-03-05", "text": f"{n % 7}"}) for n in range(450))
    )

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        imported(diary, vault, path, progress=interrupt)
    assert imported(diary, vault, path) == 250
    diary.scribe.trash(diary.entries.first(Scope.on_screen()), at())
    assert Importer(diary, vault).undo(None, at()).made.entries == 449
    assert (texts(diary), len(diary.trash.contents())) == (["Said aloud."], 450)
    assert imported(diary, vault, path) == 449
    assert (len(texts(diary)), len(diary.trash.contents())) == (450, 1)


@pytest.mark.parametrize("is_noted", [True, False])
def test_an_undone_import_comes_back_without_what_the_owner_deleted(diary, vault, saved, is_noted):
    lines = (json.dumps({"time": "2024-03-05", "text": f"{number}"}) for number in range(250))
    imported(diary, vault, saved("a.jsonl", "\n".join(lines)))
    importer, [before, between, *_] = Importer(diary, vault), diary.entries.oldest_first(Scope.on_screen())
    diary.scribe.trash(before, at("2026-01-01T09:00"))
    made = importer.undo(None, at("2026-01-02T09:00")).made
    if not is_noted:
        # As an earlier release left it.
        vault.database.rows("DELETE FROM notes")
    diary.scribe.restore(between)
    diary.scribe.trash(between, at("2026-01-03T09:00"))
    assert importer.redo(None).trashed == 248
    assert texts(diary) == [f"{number}" for number in range(2, 250)]
    with pytest.raises(BadInputError):
        importer.redo(made.id)
    assert importer.undo(made.id, at()).made.entries == 248


def test_the_import_that_was_undone_last_comes_back_first(diary, vault, saved):
    importer = Importer(diary, vault)
    for hour, words in (("10", "Rain."), ("11", "Sun.")):
        imported(diary, vault, saved(f"2024-03-{hour}.md", words))
    for hour in ("10", "11"):
        importer.undo(None, at(f"2026-01-01T{hour}:00"))
    importer.redo(None)
    assert texts(diary) == ["Rain."]


def test_what_was_imported_answers_by_date_and_by_topic(diary, vault, saved, owner):
    imported(
        diary,
        vault,
        saved("a.md", "## 2 September 1666\nA **great** [[fire]].\n## 2025年12月31日\n去了海边。"),
    )
    assert "“A great fire.”" in owner.says("What did I do on 2 September 1666?").text
    assert "去了海边" in owner.says("一年前的今天我做了什么？").text
    assert "1666" in owner.says("When was the fire?").text


@pytest.fixture
def memos(tmp_path):
    folder = tmp_path / "memos"
    folder.mkdir()
    write_wav(folder / "录音 2024-03-05 01.30.00.wav", [tone(0.5)])
    with av.open(str(folder / "New Recording.m4a"), "w", format="mp4") as file:
        file.metadata["creation_time"] = "2024-07-01T20:00:00Z"
        stream = file.add_stream("aac", rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(tone(0.5).samples[None], "fltp", "mono")
        frame.sample_rate = 48_000
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return folder


def test_memos_are_dated_kept_and_never_doubled(diary, vault, owner, memos):
    engines = FakeEngines()
    hearing = Hearing(vault.root, diary, owner.conversation, engines, str, owner.stand_in)
    engines.quick_one.texts = [ModelMissingError(), "Was it raining?"]
    with pytest.raises(ModelMissingError):
        imported(diary, vault, memos, file_take=hearing.file)
    assert len(vault.spool.waiting()) == 2
    assert imported(diary, vault, memos, file_take=hearing.file) == 2
    (memos / "New Recording.m4a").rename(memos / "renamed.m4a")
    assert imported(diary, vault, memos, file_take=hearing.file) == 0
    entries = list(diary.entries.oldest_first(Scope.on_screen()))
    assert [f"{entry.day} {entry.moment.time:%H:%M}" for entry in entries] == [
        "2024-03-05 01:30",
        "2024-07-01 21:00",
    ]
    assert diary.recordings.read(entries[0].id).startswith(b"OggS")
    assert Importer(diary, vault).undo(None, at()).made.entries == 2


@pytest.mark.parametrize("text", ["It rained.", "It rained. Keep that secret."])
def test_a_memo_that_is_being_heard_follows_its_import_to_the_trash_and_back(
    diary, vault, owner, memos, text
):
    engines, importer = FakeEngines(), Importer(diary, vault)
    hearing = Hearing(vault.root, diary, owner.conversation, engines, str, owner.stand_in)
    engines.quick_one.texts = [text]
    imported(diary, vault, memos)
    for take in vault.spool.left_behind():
        assert importer.undo(None, at()).memos_dropped == 1
        hearing.file(take)
    assert texts(diary) == []
    importer.redo(None)
    assert texts(diary) == [text]


def test_a_files_own_date_is_used_only_when_the_owner_says_so(memos):
    write_wav(memos / "undated.wav", [tone(0.2)])
    os.utime(memos / "undated.wav", (1e9, 1e9))
    (memos / "2024-01-01.mp3").write_text("not sound")
    assert [bad.name for bad in read(memos).bad] == ["not-sound", "undated-memo"]
    assert min(memo.moment.time.year for memo in read(memos, uses_file_dates=True).memos) == 2001
