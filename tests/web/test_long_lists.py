"""However long a list is, all of it can be reached."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from daystone.diary.entry import Marks, Utterance
from daystone.text.language import languages
from daystone.when.future.schedule import Schedule
from tests.fakes import FakeClock, at
from tests.web.forms import Tab

COUNT, NOW = 7, at()
TODAY = NOW.diary_day


@pytest.fixture
def diary(service, monkeypatch):
    monkeypatch.setattr("daystone.web.paging.AT_A_TIME", 3)
    monkeypatch.setattr("daystone.web.views.talk._SHOWN_TODAY", 3)
    service.use_clock(FakeClock())
    with service.opened() as session:
        yield session.diary


def wrote(diary, text, days_ago=0, tag=None):
    moment = replace(NOW, time=NOW.time - timedelta(days=days_ago))
    return diary.scribe.add(Utterance(text, "en", moment, marks=Marks((tag,) if tag else ())))


def fact(diary, text):
    return diary.facts.add(text, languages()["en"], TODAY)[0]


def person(diary, name):
    diary.insight.teacher.set_appearance(wrote(diary, "Had tea."), name, True)


LISTS = {
    "trash": ("/trash", lambda diary, it: diary.scribe.trash(wrote(diary, it), NOW)),
    "day": (f"/day/{TODAY}", wrote),
    "on this day": ("/on-this-day", lambda diary, it: wrote(diary, it, 365)),
    "notes": ("/notes", lambda diary, it: wrote(diary, it, tag="ideas")),
    "tags": ("/notes", lambda diary, it: wrote(diary, "An idea.", tag=it)),
    "facts": ("/facts", fact),
    "former facts": ("/facts", lambda diary, it: diary.facts.forget(fact(diary, it), NOW)),
    "reminders": (
        "/reminders",
        lambda diary, it: diary.reminders.add(it, Schedule.once(at("2090-01-01").time), NOW.time),
    ),
    "unforgettable": (
        "/life/memories",
        lambda diary, it: diary.resurfacing.tiers.set_tier(wrote(diary, it), "unforgettable", TODAY),
    ),
    "people": ("/life/people", person),
}


def pages_from(tab, address):
    yield tab.open(address)
    while tab.page.select('[aria-label="Show more"]'):
        yield tab.follow("Show more")


@pytest.mark.parametrize("name", LISTS)
def test_each_item_is_on_exactly_one_stretch(service, visitor, diary, name):
    address, make = LISTS[name]
    items = [f"Item{letter}" for letter in "bcdfghj"]
    for item in items:
        make(diary, item)
    seen = []
    for tab in pages_from(Tab(service, visitor), address):
        listed = tab.page.select_one(".chips").text if name in ("tags", "people") else tab.text
        seen += re.findall("Item[a-z]", listed)
    assert sorted(seen) == items
    assert "4 to 6 of 7" in tab.follow("Show those before").text


@pytest.mark.parametrize(("days_ago", "label"), [(1, "unshelve"), (402, "revive")])
def test_every_shelved_or_fading_memory_can_be_reached(service, visitor, diary, days_ago, label):
    entries = [wrote(diary, "Flew a kite.", days_ago) for _ in range(COUNT)]
    for entry in entries if label == "unshelve" else ():
        diary.resurfacing.tiers.shelve(entry, "too-much", TODAY)
    seen = [it for tab in pages_from(Tab(service, visitor), "/life/memories") for it in tab.links("/entry/")]
    assert sorted(seen) == sorted(f"/entry/{it.id}" for it in entries)


def test_the_whole_trash_can_be_brought_back_from_its_far_end(service, visitor, diary):
    diary.scribe.trash_many([wrote(diary, f"Entry {number}").seq for number in range(COUNT)], NOW)
    tab = Tab(service, visitor).open(f"/trash?skip={10**30}")
    assert "Entry 0" in tab.text
    for _ in range(COUNT):
        tab.press("bring-back")
    assert (diary.trash.count(), len(service.entries())) == (0, COUNT)


def test_a_full_day_shows_its_latest_and_leads_to_the_rest(service, visitor, diary):
    for number in range(COUNT):
        wrote(diary, f"Entry {number}")
    tab = Tab(service, visitor).open("/")
    assert re.findall(r"Entry (\d)", tab.text) == ["6", "5", "4"]
    assert "Entry 0" in tab.follow("All 7 entries").text
