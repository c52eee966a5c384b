"""An edited day page follows its entries, however the owner has reworded them."""

from datetime import date
from types import SimpleNamespace

import pytest

from daystone.backup.contents import Contents
from daystone.diary.entry import Utterance
from tests.fakes import at

DAY = date(2026, 12, 30)
DAYS = {
    "en": (
        ("Walked the dog.", "Pawned the ring at Zanzibar's."),
        ("A long walk with the dog. ", "Took the ring to Zanzibar's. ", "Early night."),
        "Zanzibar",
        "Sold the watch.",
    ),
    "zh": (
        ("上午遛狗。", "把戒指拿去当铺当了。"),
        ("上午遛狗走了很远。", "戒指送进了当铺。", "早早睡了。"),
        "当铺",
        "把手表卖了。",
    ),
}


@pytest.fixture(params=DAYS)
def day(request, owner, vault):
    texts, sentences, marker, correction = DAYS[request.param]
    entry = [owner.wrote(str(DAY), text) for text in texts][-1]
    owner.diary.recaps.day_pages.edit(DAY, "private", "".join(sentences))
    backup = Contents(vault)
    return SimpleNamespace(
        entry=entry,
        sentences=[it.strip() for it in sentences],
        correction=correction,
        is_in_page=lambda: [
            it.strip() in owner.diary.recaps.day_pages.of(DAY, "private").text for it in sentences
        ],
        is_in_backup=lambda: marker in repr([backup.rows(part) for part in backup.revisions()]),
    )


def test_a_hidden_entry_leaves_the_page_and_comes_back_with_the_owners_wording(owner, diary, day):
    diary.scribe.set_audience(day.entry, "secret")
    assert day.is_in_page() == [True, False, True]
    assert day.sentences[1] not in owner.hears("Read yesterday's page")
    assert diary.recaps.day_pages.cuts.of(day.entry) == day.sentences[1:2]
    diary.scribe.set_audience(day.entry, "owner")
    assert day.is_in_page() == [True, True, True]


def test_a_deleted_entry_leaves_the_page_until_it_is_brought_back(diary, day):
    diary.scribe.trash(day.entry, at())
    assert day.is_in_page() == [True, False, True]
    diary.scribe.restore(day.entry)
    assert day.is_in_page() == [True, True, True]


@pytest.mark.parametrize("was_secret", [False, True])
def test_an_erased_entry_is_in_no_part_of_the_backup(diary, day, was_secret):
    diary.scribe.set_audience(day.entry, "secret" if was_secret else "owner")
    diary.scribe.trash(day.entry, at())
    assert day.is_in_backup()
    diary.scribe.empty_trash()
    assert (day.is_in_backup(), day.is_in_page()) == (False, [True, False, True])


def test_a_correction_takes_the_place_of_what_the_page_said(diary, day):
    diary.scribe.correct(day.entry, day.correction)
    assert day.is_in_page() == [True, False, True]
    assert day.correction in diary.recaps.day_pages.of(DAY, "private").text


def test_a_form_that_was_open_before_the_entry_was_hidden_does_not_bring_it_back(diary, day):
    diary.scribe.set_audience(day.entry, "secret")
    diary.recaps.day_pages.edit(DAY, "private", f"{day.sentences[0]}\n{day.entry.text}")
    assert diary.recaps.day_pages.of(DAY, "private").text == day.sentences[0]


def test_words_that_a_better_reading_of_an_import_drops_leave_the_page(diary, day):
    diary.scribe.reread(day.entry, Utterance(day.correction, day.entry.language, day.entry.moment))
    assert day.is_in_page() == [True, False, True]


@pytest.mark.parametrize(
    ("texts", "feeling"),
    [
        (("So happy with the new shed.", "Worried about the scan."), "anxious"),
        (("今天很开心，去了公园。", "和他吵架了，很难过。"), "低落"),
    ],
)
def test_the_feelings_that_were_read_in_a_hidden_entry_leave_the_page(owner, diary, texts, feeling):
    entry = [owner.wrote(str(DAY), text) for text in texts][-1]
    owner.rests()
    diary.recaps.day_pages.edit(
        DAY, "private", diary.recaps.day_pages.of(DAY, "private").text + "\nEarly night."
    )
    held = []
    for audience in ("owner", "secret", "owner"):
        diary.scribe.set_audience(entry, audience)
        held.append(feeling in diary.recaps.day_pages.of(DAY, "private").text)
    assert held == [True, False, True]
