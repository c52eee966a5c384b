"""What became of the owner's words is shown to them."""

import pytest

from daystone.diary.entry import Scope, Utterance
from tests.fakes import at
from tests.web.forms import Tab
from tests.web.test_pages import talk


@pytest.fixture
def diary(service):
    with service.opened() as session:
        yield session.diary


@pytest.fixture
def tab(service, visitor):
    return Tab(service, visitor)


@pytest.mark.parametrize("form", ["My locker code is {}.", "我的柜子密码是{}。"])
def test_a_fact_says_which_it_replaces(tab, form):
    old, new = form.format(1111), form.format(2222)
    assert tab.open("/facts").press("add", {"text": old}).notice == "Saved."
    assert old in tab.press("add", {"text": new}).notice
    assert new in tab.press("bring-back").notice
    assert "Nothing was changed" in tab.press("save").notice


@pytest.mark.parametrize(
    ("form", "plea"),
    [("My safe code is {}.", " Keep that secret."), ("我的保险箱密码是{}。", "这个要保密。")],
)
def test_a_fact_that_asks_for_secrecy_gets_it_and_says_so(service, tab, diary, form, plea):
    tab.open("/facts").press("add", {"text": form.format(1111)})
    tab.press("save", {"text": form.format(4821) + plea})
    assert (diary.facts.current(), diary.facts.former()) == ([], [])
    assert [it.audience for it in service.entries()] == ["secret"] * 2
    assert ("secret" in tab.notice, "4821" in tab.follow("Show").text) == (True, True)


def test_a_sentence_cut_from_a_days_page_is_shown_beside_its_entry(tab, diary):
    ring, _ = (diary.scribe.add(Utterance(it, "en", at())) for it in ("Bought a ring.", "It rained."))
    diary.recaps.day_pages.edit(ring.day, "private", "It rained all day. The ring <b>cost</b> a fortune.")
    assert "fortune" not in tab.open(f"/entry/{ring.id}").text
    tab.follow("Edit").press("save", {"audience": "secret"})
    assert "The ring <b>cost</b> a fortune." in tab.text
    assert "fortune" not in tab.open(f"/day/{ring.day}").text


def test_today_leads_to_words_whose_answer_never_arrived_until_they_are_seen(tab, visitor, diary):
    visitor.send(talk(visitor, "text", "What time is it?")[-1]["receipt"], b"")
    assert tab.open("/").links("/turns") == []
    talk(visitor, "text", "Where are the passports?")
    tab.open(*tab.open("/").links("/turns"))
    [new] = tab.page.select("summary:has(.badge)")
    assert ("passports" in new.text, tab.open("/").links("/turns")) == (True, [])
    assert diary.entries.count(Scope.on_screen()) == 0
