import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.base.errors import DamagedError, NewerFormatError
from daystone.diary.entry import Scope
from daystone.search.question import Question
from daystone.text.language import languages
from daystone.vault.database import Database
from daystone.vault.migrations import MIGRATIONS
from daystone.vault.vault import Vault
from tests.fakes import at
from tests.repair.conftest import LONG, Box
from tests.repair.damaging import (
    copy_of,
    flip_at,
    flip_bit,
    overwrite,
    owned_rows,
    page_count,
    pages_holding,
    repaired,
    root_page,
)


def test_a_whole_diary_is_left_alone(box):
    box.shut()
    before = box.path.read_bytes()
    assert not box.repair().was_damaged
    assert box.path.read_bytes() == before
    assert not (box.home / "damaged").exists()


@pytest.mark.parametrize("offset", [3, 100, 4096 + 500, 2 * 4096 - 70, 2 * 4096 - 1], ids=str)
def test_a_flipped_bit_costs_nothing_in_the_salt_a_page_its_iv_or_its_code(box, offset):
    box.shut()
    (box.home / "diary.salt").unlink()
    flip_at(box.path, offset)
    damaged = box.path.read_bytes()
    outcome = box.repair()
    assert (outcome.was_damaged, outcome.has_losses) == (True, False)
    assert box.rows() == box.before
    assert (box.home / "damaged/1/diary.db").read_bytes() == damaged


@pytest.mark.parametrize(
    "lost", ["the first page", "entries", "entries_by_day", "keywords_data", "vocabulary"]
)
def test_a_lost_page_that_holds_no_entry_costs_nothing(box, lost):
    box.diary.insight.vocabulary.add("Zhuzhu")
    box.shut()
    overwrite(box.path, 1) if lost == "the first page" else box.lose_roots_of(lost)
    assert not box.repair().has_losses
    assert box.rows() == box.before
    again, question = box.reopened(), Question.parse("river", languages()["en"], at().diary_day)
    assert len(again.diary.search.hits(question, Scope.on_screen(), 50)) == 20


def test_the_entries_of_a_lost_page_are_named_and_their_numbers_are_not_given_again(box):
    box.shut()
    box.lose_pages_with("Entry 19 of")
    outcome = box.repair()
    gone = {row[1] for row in box.before["entries"] - box.rows()["entries"]}
    assert 0 < len(gone) < 10
    assert {(it.id, it.day) for it in outcome.lost} == {
        (it.id, it.day) for it in box.entries if it.id in gone
    }
    for language in languages().values():
        assert "2026-02-10" in " ".join(outcome.told_in(language))
    assert box.reopened().wrote("And on.").seq == 21


def test_no_day_page_goes_on_quoting_a_lost_entry_that_nobody_could_erase(box):
    entry = box.wrote(LONG, "2026-03-05")
    assert box.diary.recaps.day_pages.write_next(at("2026-03-06").diary_day)
    assert "A long day" in box.diary.recaps.day_pages.of(entry.day, "private").text
    box.shut()
    overwrite(box.path, pages_holding(box.home, box.root, "It went on and on. " * 150)[0])
    assert [it.id for it in box.repair().lost] == [entry.id]
    assert box.reopened().diary.recaps.day_pages.of(entry.day, "private") is None


def test_the_zeros_that_sqlcipher_gives_for_a_bad_page_are_never_taken_for_words(box):
    long = box.wrote(LONG)
    box.shut()
    box.lose_pages_with("And so to bed.")
    database = Database(box.path, box.root.database_key)
    with pytest.raises(DamagedError, match="daystone repair"):
        database.rows("SELECT text FROM entries WHERE id = ?", (long.id,))
    with pytest.raises(DamagedError), database.transaction():
        database.rows("DELETE FROM notes")
    database.close()
    assert [it.id for it in box.repair().lost] == [long.id]
    assert {row[16] for row in box.rows()["entries"]} == {it.text for it in box.entries}


def test_a_corrected_text_is_saved_when_only_what_it_replaced_is_lost(box):
    entry = box.diary.scribe.correct(box.wrote(LONG), "A short day.")
    box.shut()
    box.lose_pages_with("And so to bed.")
    assert box.repair().lost == []
    assert box.entry(entry).text == "A short day."


def test_what_only_the_log_holds_is_saved_too(box, tmp_path):
    home = copy_of(box.home, tmp_path / "after a power cut")
    box.shut()
    overwrite(home / "diary.db", 1)
    overwrite(home / "diary.db", root_page(box.home, box.root, "vocabulary"))
    repaired(home, box.root)
    assert owned_rows(home, box.root) == box.before


def test_rows_of_one_table_never_land_in_another_of_the_same_shape(box):
    database = box.vault.database
    database.run_many("INSERT INTO notes VALUES (?, ?)", [(f"note {n}", "x" * 300) for n in range(40)])
    database.run_many("INSERT INTO sources VALUES (?, ?)", [(f"thing {n}", "y" * 300) for n in range(40)])
    box.shut()
    box.lose_roots_of("notes")
    assert not box.repair().has_losses
    assert box.rows() == box.before


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS)))
@pytest.mark.parametrize("lost", ["the first page", "entries_by_day"])
def test_a_damaged_diary_of_an_earlier_format_is_repaired(tmp_path, version, lost):
    released = Path(__file__).parents[1] / "vault/formats" / str(version)
    whole, home = copy_of(released, tmp_path / "whole"), copy_of(released, tmp_path / "home")
    root = Vault(home).unlock("a diary of format one")
    if lost == "the first page":
        with (home / "diary.db").open("r+b") as file:
            file.seek(16)
            file.write(bytes(2000))
    else:
        overwrite(home / "diary.db", root_page(home, root, lost))
    assert repaired(home, root).lost == []
    assert owned_rows(home, root)["entries"] == owned_rows(whole, root)["entries"] != set()


@pytest.mark.parametrize("page", [1, 2])
def test_a_newer_diary_is_refused_untouched(box, page):
    box.shut()
    Database(box.path, box.root.database_key, [*MIGRATIONS, ["CREATE TABLE later (a)"]]).close()
    overwrite(box.path, page)
    before = box.path.read_bytes()
    with pytest.raises(NewerFormatError):
        box.repair()
    assert box.path.read_bytes() == before


@pytest.fixture(scope="module")
def lived_in(tmp_path_factory):
    box = Box(tmp_path_factory.mktemp("lived in") / "home").fill()
    box.diary.scribe.set_audience(box.entries[3], "secret")
    box.diary.scribe.trash(box.entries[4], at())
    box.wrote(LONG)
    box.shut()
    return box


@settings(max_examples=12)
@given(st.randoms(use_true_random=False), st.sampled_from([1, 3, 25]), st.booleans())
def test_any_damage_ends_in_a_whole_diary_with_nothing_invented_and_no_loss_untold(
    lived_in, tmp_path_factory, chance, count, is_cut_short
):
    home = copy_of(lived_in.home, tmp_path_factory.mktemp("trial") / "home")
    path, before = home / "diary.db", lived_in.before["entries"]
    bad = {chance.randint(1, page_count(path)) for _ in range(count)}
    for page in bad:
        (flip_bit if count == 1 else overwrite)(path, page)
    if is_cut_short:
        bad |= set(range(page_count(path) - 3, page_count(path) + 1))
        path.write_bytes(path.read_bytes()[: -3 * 4096 - 100])
    with patch("daystone.repair.bit_flips._MOST_PAGES_MISSED", count == 1):
        outcome = repaired(home, lived_in.root)
    after = owned_rows(home, lived_in.root)["entries"]
    assert after <= before
    assert after == before or outcome.has_losses
    for row in before - after:
        assert row[16] == LONG or bad & set(pages_holding(lived_in.home, lived_in.root, row[16][:20]))
    shutil.rmtree(home)
