from datetime import date

import pytest

from daystone.diary.entry import Scope
from tests.fakes import at

DAY = date(2026, 12, 30)


@pytest.fixture
def day(owner):
    texts = {
        "secret": "Pawned the ring.",
        "owner": "Cross with Victor.",
        "friends": "Walked the dog with Nora.",
    }
    entries = {audience: owner.wrote(str(DAY), text, audience=audience) for audience, text in texts.items()}
    owner.rests()
    return entries


def text_of(diary, kind, day=DAY):
    page = diary.recaps.day_pages.of(day, kind)
    return page and page.text


def test_the_shareable_page_is_made_of_shared_entries_alone_and_neither_has_a_secret(diary, day):
    assert text_of(diary, "shareable") == "Walked the dog with Nora."
    assert text_of(diary, "private").startswith(
        "Cross with Victor.\n\nWalked the dog with Nora.\n\nPeople: Victor and Nora."
    )


def test_seven_days_are_caught_up_but_not_today_nor_a_day_without_entries(owner):
    for number in (22, 23, 24, 27, 31):
        owner.wrote(f"2026-12-{number}", "Rain.")
    owner.rests()
    assert [n for n in range(20, 32) if text_of(owner.diary, "private", date(2026, 12, n))] == [24, 27]
    assert not any(text_of(owner.diary, "shareable", date(2026, 12, n)) for n in range(20, 32))


def test_a_page_follows_its_entries_at_once(diary, day):
    diary.entries.set_audience(day["friends"], "secret")
    assert (text_of(diary, "shareable"), "Nora" in text_of(diary, "private")) == (None, False)


def test_an_edited_page_is_never_overwritten(owner, diary, day):
    diary.recaps.day_pages.edit(DAY, "private", "Victor, and the dog.")
    owner.wrote(str(DAY), "One more thing.")
    owner.rests()
    assert "Victor, and the dog." in owner.hears("Read yesterday's page")
    diary.recaps.day_pages.discard_edit(DAY, "private")
    assert "One more thing." in text_of(diary, "private")


def test_erasing_leaves_nothing_that_was_made_from_an_entry(owner, diary, vault):
    entries = [owner.wrote(f"2026-09-2{day}", "I cried with Zanzibar. So proud.") for day in range(4, 10)]
    owner.rests("2026-10-01T12:00")
    owner.hears("Remind me tomorrow about what I cried")
    owner.hears("Yes")
    diary.insight.teacher.set_feeling(entries[0], "moved")
    diary.insight.teacher.set_appearance(entries[1], "Zanzibar", True)
    owner.rests("2026-10-01T12:00")
    assert diary.recaps.portraits.all()
    assert "Zanzibar" in diary.reminders.open(at().time)[0].in_full
    for entry in diary.entries.oldest_first(Scope.on_screen()):
        diary.scribe.trash(entry, at())
    assert "Zanzibar" not in diary.reminders.open(at().time)[0].in_full
    diary.scribe.empty_trash()
    tables = [name for (name,) in vault.database.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    assert "zanzibar" not in repr([vault.database.rows(f'SELECT * FROM "{name}"') for name in tables]).lower()
