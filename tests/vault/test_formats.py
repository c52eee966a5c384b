"""A diary of each released format opens whole. The folders in formats/ are never made again."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from daystone.audio import join
from daystone.audio.decoding import read_recording
from daystone.diary.entry import Scope, Utterance
from daystone.diary.facts.store import Facts
from daystone.diary.sources import Sources
from daystone.diary.turns import Turns
from daystone.text.language import languages
from daystone.vault.database import Database
from daystone.vault.migrations import MIGRATIONS
from daystone.vault.vault import Vault
from daystone.whole_diary import Diary
from tests.conftest import Owner
from tests.fakes import FakeEmbedder, at


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_diary_of_every_format_opens_whole(tmp_path, version, owner):
    vault = Vault(shutil.copytree(Path(__file__).with_name("formats") / str(version), tmp_path / "old"))
    opened = vault.open(vault.unlock("a diary of format one"))
    with closing(opened.database):
        diary = Diary(opened, FakeEmbedder())
        entries = list(diary.entries.oldest_first(Scope.on_screen()))
        assert [
            (it.text, str(it.day), it.moment.time.isoformat()[11:16], it.audience, it.ref) for it in entries
        ] == [
            ("Up betimes.", "1660-02-29", "07:00", "owner", "a"),
            ("Planted a pear tree.", "2025-12-31", "21:00", "owner", None),
            ("给妈妈买了戒指。", "2026-06-30", "02:00", "secret", None),
        ]
        assert join(read_recording(diary.recordings.read(entries[1].id))).seconds == pytest.approx(
            1, abs=0.03
        )
        assert [entry.text for entry in diary.trash.contents()] == ["Regretted."]
        assert [turn.said.text for turn in diary.turns.oldest_first()] == ["What did I do?"]
        assert diary.insight.vocabulary.words() == ["Nora"]
        assert [take.about(opened.root).moment for take in opened.spool.left_behind()] == [
            at("2026-12-31T21:00")
        ]
        assert Owner(diary, owner.session).says("When did I plant the pear tree?").sources == entries[1:2]
        while diary.insight.reader.read_some():
            pass
        assert [person.name for person in diary.insight.subjects.of(entries[2])] == ["妈妈"]
        if version >= 3:
            assert_holds_what_format_three_added(diary, entries[1])
        if version >= 4:
            assert_holds_what_format_four_added(diary, entries[2])


def assert_holds_what_format_four_added(diary, ring):
    [turn, *_], [fact] = diary.turns.oldest_first(), diary.facts.current()
    assert (diary.sources.of([fact.id]), diary.turns.waiting()) == ([turn.said.id], [turn.said])
    assert diary.recaps.day_pages.of(ring.day, "private").text == "天气很好。"
    diary.scribe.set_audience(ring, "owner")
    assert diary.recaps.day_pages.of(ring.day, "private").text == "天气很好。戒指很漂亮。"


def assert_holds_what_format_three_added(diary, pear):
    assert (diary.choices.get().offers, diary.choices.get().helpline) == ("quiet", "Nora")
    assert diary.insight.teachings.values("meaning") == {"knackered": "tired"}
    assert (diary.insight.readings.of(pear).feelings, diary.resurfacing.tiers.lifespan(pear).tier) == (
        ("proud",),
        "unforgettable",
    )
    assert diary.recaps.day_pages.of(pear.day, "private").text == "The day of the pear tree."
    assert [fact.text for fact in diary.facts.current()] == ["I am allergic to peanuts."]
    later = at("2028-01-01").time
    rings = {
        it.text: f"{diary.reminders.ring_after(it, later):%F %R}" for it in diary.reminders.open(at().time)
    }
    assert rings == {"bins": "2028-01-03 08:00", "妈妈的生日": "2028-09-21 09:00"}


def test_a_fact_from_format_three_is_tied_to_the_words_that_gave_it(tmp_path):
    with closing(Database.create(tmp_path / "diary.db", key := bytes(32), MIGRATIONS[:3])) as old:
        said = Utterance("Remember that my safe code is 4821", "en", at())
        Turns(old, None).add(said, "command")
        Turns(old, None).add(Utterance("Speak up", "en", at()), "command")
        fact, _ = Facts(old).add("my safe code is 4821", languages()["en"], at().diary_day)
    with closing(Database(tmp_path / "diary.db", key)) as migrated:
        assert Sources(migrated).of([fact.id]) == [said.id]
