"""Two devices at one form, and one form sent twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from daystone.diary.entry import Scope, Utterance
from daystone.text.language import languages
from tests.fakes import at
from tests.web.forms import Tab
from tests.web.site import Visitor

EVERYTHING, DAY = Scope.on_screen(), at("2026-03-02").diary_day


@pytest.fixture
def diary(service):
    with service.opened() as session:
        yield session.diary


@pytest.fixture
def entry(diary):
    return diary.scribe.add(Utterance("Rain.", "en", at("2026-03-02"), heard_by="quick", settled=True))


@pytest.fixture
def tabs(service, visitor):
    (other := Visitor(service)).sign_in()
    return Tab(service, visitor), Tab(service, other)


@pytest.fixture(params=["entry", "day page", "new answer", "answer", "turn", "tags", "helpline"])
def form(request, diary, entry):
    """Its address, its button, its field, the words near it, and what it now holds."""
    diary.recaps.day_pages.edit(DAY, "private", "Wet.")
    diary.turns.add(turn := Utterance("Where is it?", "en", at()), "question")
    if request.param == "answer":
        diary.scribe.add_to_profile("name", Utterance("Ann.", "en", at()))

    def stored(it):
        return diary.entries.anywhere(it.id)

    answer = (
        "/box/guests",
        "save",
        "text",
        "",
        lambda: diary.profile.answers(EVERYTHING)["name"].text,
    )
    return {
        "entry": (f"/entry/{entry.id}/edit", "save", "text", "", lambda: stored(entry).text),
        "day page": (
            f"/day/{DAY}",
            "save",
            "text",
            "",
            lambda: diary.recaps.day_pages.of(DAY, "private").text,
        ),
        "turn": ("/turns", "keep-turn", "text", "", lambda: stored(turn).text),
        "tags": (f"/entry/{entry.id}", "save", "value", "Tags,", lambda: " ".join(stored(entry).marks.tags)),
        "helpline": ("/box/choices", "save", "helpline", "", lambda: diary.choices.get().helpline),
    }.get(request.param, answer)


def test_the_later_save_destroys_nothing_and_both_can_be_kept(tabs, form):
    address, button, field, near, stored = form
    phone, laptop = (tab.open(address) for tab in tabs)
    phone.press(button, {field: "From-the-phone"}, near)
    laptop.press(button, {field: "电脑上写的</textarea>"}, near)
    assert (laptop.status, stored()) == (409, "From-the-phone")
    assert ("From-the-phone" in laptop.text, "电脑上写的</textarea>" in laptop.text) == (True, True)
    laptop.press("clash-keep-both")
    assert stored().split() == ["From-the-phone", "电脑上写的</textarea>"]


def test_a_third_change_is_asked_about_too(tabs, diary, entry):
    tab = tabs[0].open(f"/entry/{entry.id}/edit")
    diary.scribe.correct(entry, "Second.")
    tab.press("save", {"text": "Mine.", "day": "2020-02-02"})
    diary.scribe.correct(entry, "Third.")
    assert "Third." in tab.press("clash-keep-yours").text
    assert diary.entries.anywhere(entry.id).day == DAY
    tab.press("clash-keep-yours")
    assert [(it.text, str(it.day)) for it in diary.entries.oldest_first(EVERYTHING)] == [
        ("Mine.", "2020-02-02")
    ]


def test_changes_to_different_fields_both_hold(tabs, diary, entry):
    phone, laptop = (tab.open(f"/entry/{entry.id}/edit") for tab in tabs)
    phone.press("save", {"text": "Snow."})
    laptop.press("save", {"audience": "family"})
    assert [(it.text, it.audience) for it in diary.entries.oldest_first(EVERYTHING)] == [("Snow.", "family")]
    phone.open("/box/choices"), laptop.open("/box/choices")
    phone.press("save", {"moods": None})
    laptop.press("save", {"offers": "quiet"})
    assert (diary.choices.get().moods, diary.choices.get().offers) == (False, "quiet")


@pytest.mark.parametrize("typed", [{"text": "Anne."}, {"audience": "public"}])
@pytest.mark.parametrize("where", ["/box/guests", "/entry/{}/edit"])
def test_a_form_left_open_gives_away_nothing_that_has_become_secret(tabs, diary, where, typed):
    entry = diary.scribe.add_to_profile("name", Utterance("Ann.", "en", at(), audience="friends"))
    tab = tabs[0].open(where.format(entry.id))
    diary.scribe.set_audience(entry, "secret")
    tab.press("save", typed)
    assert diary.entries.anywhere(entry.id).audience == "secret"


def test_keeping_both_texts_keeps_the_narrower_audience(tabs, diary, entry):
    phone, laptop = (tab.open(f"/entry/{entry.id}/edit") for tab in tabs)
    phone.press("save", {"text": "Bought the ring.", "audience": "secret"})
    laptop.press("save", {"text": "Snow.", "audience": "family"}).press("clash-keep-both")
    [kept] = diary.entries.oldest_first(EVERYTHING)
    assert (kept.text, kept.audience) == ("Bought the ring.\n\nSnow.", "secret")


def test_dropping_a_pages_changes_drops_none_that_were_not_seen(tabs, diary, entry):
    diary.recaps.day_pages.edit(DAY, "private", "Wet.")
    phone, laptop = (tab.open(f"/day/{DAY}") for tab in tabs)
    phone.press("save", {"text": "Very wet."})
    laptop.press("page-discard")
    assert diary.recaps.day_pages.of(DAY, "private").text == "Very wet."


def test_an_edit_that_takes_an_entry_out_of_the_trash_says_so(tabs, diary, entry):
    phone = tabs[0].open(f"/entry/{entry.id}/edit")
    diary.scribe.trash(entry, at())
    assert "trash" in phone.press("save", {"text": "An hour's work."}).notice
    assert diary.trash.count() == 0


def test_words_for_something_that_is_gone_are_handed_back(tabs, diary, entry):
    fact, _ = diary.facts.add("My code is 4821.", languages()["en"], DAY)
    phone, laptop = tabs[0].open(f"/entry/{entry.id}/edit"), tabs[1].open("/facts")
    diary.scribe.trash(entry, at())
    diary.scribe.empty_trash()
    diary.scribe.hide_fact(fact, at())
    assert phone.press("save", {"text": "An hour's work."}).page.textarea.text.strip() == "An hour's work."
    assert "4821!" in laptop.press("save", {"text": "My code is 4821!"}).page.textarea.text
    assert diary.facts.current() == []


@pytest.mark.parametrize(
    ("address", "button", "typed", "table"),
    [
        ("/box/guests", "link-make", {"label": "Sam"}, "guest_links"),
        ("/reminders", "add", {"text": "Vote", "when": "tomorrow at three"}, "reminders"),
        ("/facts", "add", {"text": "I like pears."}, "facts"),
        ("/entry/{}", "add", {"text": "It cleared up."}, "afterthoughts"),
    ],
)
def test_a_form_sent_again_is_carried_out_once(service, tabs, entry, address, button, typed, table):
    def count():
        with service.opened() as session:
            return session.vault.database.value(f"SELECT count(*) FROM {table}")

    tab = tabs[0].open(address.format(entry.id)).press(button, typed)
    assert (tab.response.request.method, count()) == ("GET", 1)
    assert ("sent already" in tab.send_again().notice, count()) == (True, 1)
    tab.press(button, typed)
    assert count() == 2


def test_taps_that_arrive_together_make_one_link_and_show_it(service, visitor, diary):
    cookie = visitor.client.get_cookie("__Host-daystone")
    fields = {"token": visitor.token, "once": "x", "change": "invite", "audience": "family", "days": "1"}

    def tap(_):
        (other := Visitor(service)).client.set_cookie(cookie.key, cookie.value)
        return other.post("/box/guests", fields).text

    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(tap, range(4)))
    assert (len(diary.guests.links(service.device.clock.now())), "".join(pages).count("/guest/")) == (
        1,
        1,
    )
