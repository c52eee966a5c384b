"""The pages about a life, the assistant and guests, used as a browser without scripts would."""

import html
import io
import re
import shutil
from dataclasses import replace
from datetime import timedelta

import pytest

from daystone.diary.entry import Marks, Scope, Utterance
from tests.fakes import FakeClock, at
from tests.web.site import Service, Visitor

MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    home = tmp_path_factory.mktemp("filled") / "home"
    with Service(home, clock=FakeClock()) as service, service.opened() as session:
        now, diary = session.clock.now(), session.diary
        texts = [
            "Went swimming with Priya. So happy.",
            "Did overtime with Marcus. So stressed.",
            "Bought stamps.",
        ]
        for days_ago in range(0, 210, 2):
            moment = replace(now, time=now.time - timedelta(days=days_ago))
            diary.entries.add(
                Utterance(texts[days_ago % 3], "en", moment, marks=Marks((MARKUP,) * (not days_ago)))
            )
        diary.entries.add(Utterance("Furious with Zelda.", "en", now, audience="secret"))
        assert list(session.chores.catch_up(now, lambda: False)) == []
    return home, service.root


@pytest.fixture
def service(request, tmp_path):
    """Its diary is filled for the tests that ask for `diary`."""
    if "diary" in request.fixturenames:
        home, root = request.getfixturevalue("filled")
        service = Service(shutil.copytree(home, tmp_path / "home"), root=root, clock=FakeClock())
    else:
        service = Service(tmp_path / "home")
    with service:
        yield service


@pytest.fixture
def diary(service):
    with service.opened() as session:
        session.diary.now = session.clock.now()
        yield session.diary


def links(page, prefix):
    return [html.unescape(link) for link in re.findall(f'(?:href|action)="({prefix}[^"]*)"', page.text)]


def follow(visitor, start, prefix):
    return [visitor.get(link) for link in dict.fromkeys(links(visitor.get(start), prefix))]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("start", ["/life?span=all", "/life/people", "/life/portraits", "/recap/year"])
def test_every_point_opens_its_entries_and_no_address_or_picture_has_a_secret_or_a_name(
    visitor, diary, start, language
):
    visitor.post("/language", {"language": language})
    pages = follow(visitor, start, "/life/(?:entries|card)")
    assert len(pages) > 1
    for page in pages:
        assert links(page, "/entry/"), page.request.url
        assert ("Zelda" in page.text, MARKUP in page.text) == (False, False)
        assert not re.search("priya|marcus|swim", page.request.url, re.IGNORECASE)


@pytest.mark.parametrize("start", ["/recap/year", "/recap/month", "/life/portraits"])
def test_what_a_picture_left_out_does_not_open_from_it(visitor, diary, start):
    swims = diary.insight.subjects.person("Priya", Scope.without_secrets()).seqs
    shelved = diary.entries.by_seq(swims[::2], Scope.on_screen())
    for entry in shelved:
        diary.resurfacing.tiers.shelve(entry, "too-much", diary.now.diary_day)
    diary.insight.teacher.mute("Marcus", True)
    pages = follow(visitor, start, "/life/(?:entries|card)")
    cards = (page for page in pages if "/card/" in page.request.path)
    pages += [visitor.get(link) for card in list(cards)[:1] for link in links(card, "/life/entries")[-3:]]
    shown = "".join(page.text for page in pages)
    assert ("with Priya" in shown, "Marcus" in shown) == (True, False)
    assert not any(entry.id in shown for entry in shelved)


def test_portraits_are_there_straight_after_a_merge(visitor, diary):
    before = visitor.get("/life/portraits").text
    diary.insight.teacher.merge("Marcus", "Priya")
    after = visitor.get("/life/portraits").text
    assert [(">Priya<" in text, ">Marcus<" in text) for text in (before, after)] == [
        (True, True),
        (True, False),
    ]
    assert after.count("<option") == before.count("<option") > 0
    assert all(links(page, "/entry/") for page in follow(visitor, "/life/portraits", "/life/entries"))


@pytest.mark.parametrize("start", ["/life", "/life/people"])
def test_from_this_year_month_opens_this_month(service, visitor, monkeypatch, start):
    service.use_clock(FakeClock())
    monkeypatch.setattr(service.device.clock, "now", lambda: at("2026-03-10T12:00"))
    [month] = follow(visitor, f"{start}?span=year", f"{start}\\?span=month")
    assert "<h1>March 2026</h1>" in month.text


@pytest.mark.parametrize(
    "marks", [("happy", 10), ("happy", 8), ("开心", 10), (None, 3), ("meh", 4), ("meh", None), (None, None)]
)
def test_the_mood_form_sent_as_it_stands_keeps_the_mood(visitor, diary, marks):
    text, code = ("游泳。", "zh") if marks[0] == "开心" else ("Swam.", "en")
    entry = diary.entries.add(
        Utterance(text, code, diary.now, marks=Marks(mood=marks[0], mood_score=marks[1]))
    )
    form = re.search('value="mood">.*?</form>', visitor.get(f"/entry/{entry.id}").text, re.S)[0]
    feeling = "".join(re.findall('value="(\\w+)" selected', form))
    number = re.search('name="mood"[^>]* value="(\\d*)"', form)[1]
    visitor.post(f"/entry/{entry.id}/tend", {"change": "mood", "value": feeling, "mood": number})
    assert diary.entries.by_id(entry.id, Scope.on_screen()).marks == entry.marks


def card_of(visitor, name):
    return html.unescape(re.search(f'href="(/life/card/\\w+)">{name} ', visitor.get("/life/people").text)[1])


def test_a_person_can_be_merged_parted_muted_and_struck_off(visitor, diary):
    card, scope = card_of(visitor, "Priya"), Scope.without_secrets()
    visitor.post(card, {"change": "merge", "nickname": "Marcus"})
    assert diary.insight.subjects.person("Marcus", scope).name == "Priya"
    visitor.post(card, {"change": "part", "nickname": "marcus"})
    visitor.post(card, {"change": "mute"})
    assert ["Priya" in visitor.get(path).text for path in ("/recap/year", "/life/memories")] == [False, True]
    assert "Marcus" in visitor.get("/recap/year").text
    visitor.post("/life/memories", {"change": "unmute", "words": "Priya"})
    assert "Priya" in visitor.get("/recap/year").text
    assert "Priya" not in visitor.post(card, {"change": "not-person"}).text


def test_a_pattern_shows_its_counts_and_can_be_denied(visitor, diary):
    [first, *_] = denials = links(visitor.get("/life"), "/life/pattern/")
    assert len(links(visitor.post(first), "/life/pattern/")) == len(denials) - 1


def test_an_entry_shows_why_and_takes_every_correction(visitor, diary):
    entry = diary.entries.last(Scope.without_secrets())
    assert "<q>happy</q>" in visitor.get(f"/entry/{entry.id}").text
    changes = {
        "mood": "moved",
        "add-person": "Nora",
        "remove-person": "Priya",
        "tags": "sport, 游泳",
        "tier": "important",
    }
    for change, value in (changes | {"shelf": "too-much", "afterthought": MARKUP}).items():
        page = visitor.post(f"/entry/{entry.id}/tend", {"change": change, "value": value, "text": value})
        assert page.status_code == 200
    assert all(
        words in page.text for words in ("moved", "not about Nora", "#游泳", "clock is stopped", "&lt;script")
    )
    assert ("not about Priya" in page.text, MARKUP in page.text) == (False, False)


def test_an_afterthought_that_asks_for_secrecy_gets_it(visitor, diary):
    entry = diary.entries.last(Scope.without_secrets())
    visitor.post(f"/entry/{entry.id}/tend", {"change": "afterthought", "text": "I lied. Keep that secret."})
    assert [it.audience for it in diary.afterthoughts.on(entry, Scope.on_screen())] == ["secret"]


def test_a_days_page_can_be_edited(visitor, diary):
    day = diary.now.diary_day - timedelta(days=2)
    assert "Bought stamps.</textarea>" in visitor.get(f"/day/{day}").text
    assert "Mine.</textarea>" in visitor.post(f"/day/{day}/page", {"kind": "private", "text": "Mine."}).text


def test_a_clean_up_moves_only_what_was_previewed_and_can_be_undone(visitor, diary):
    words = {"words": "before last week, except the happy ones"}
    shown = re.search('name="shown" value="(\\w+)"', visitor.post("/trash/clean-up", words).text)[1]
    late = diary.entries.add(
        Utterance("One more.", "en", replace(diary.now, time=diary.now.time - timedelta(days=99)))
    )
    again = visitor.post("/trash/clean-up", words | {"shown": shown})
    assert diary.trash.count() == 0
    visitor.post(
        "/trash/clean-up", words | {"shown": re.search('name="shown" value="(\\w+)"', again.text)[1]}
    )
    assert late in diary.trash.contents()
    assert not any("happy" in entry.text for entry in diary.trash.contents())
    visitor.post("/trash/clean-up/undo")
    assert diary.trash.count() == 0
    assert visitor.post("/trash/clean-up", {"words": "the dull ones"}).status_code == 400


def test_choices_are_saved_and_a_wrong_one_changes_nothing(visitor, diary):
    visitor.post("/box/choices", {"offers": "quiet", "moods": "on", "helpline": "Nora"})
    assert visitor.post("/box/choices", {"offers": "loud"}).status_code == 400
    chosen = diary.choices.get()
    assert (chosen.offers, chosen.moods, chosen.people, chosen.helpline) == ("quiet", True, False, "Nora")


def test_reminders_are_set_moved_cancelled_exported_and_imported(visitor, service):
    page = visitor.post("/reminders", {"text": MARKUP, "when": "every Monday at nine"})
    assert ("every Monday at 9 am" in page.text, MARKUP in page.text) == (True, False)
    assert "Nothing was changed" in visitor.post("/reminders", {"text": "x", "when": "whenever"}).text
    [address] = set(links(page, "/reminders/"))
    assert "2090 09:30" in visitor.post(address, {"change": "move", "when": "2090-05-01T09:30"}).text
    calendar = visitor.post("/calendar/export").data
    assert "added: 0" in visitor.post("/calendar/import", {"file": (io.BytesIO(calendar), "a.ics")}).text
    assert "No reminders" in visitor.post(address, {"change": "cancel"}).text
    visitor.post("/trash/empty", {"count": "0"})
    assert "added: 1" in visitor.post("/calendar/import", {"file": (io.BytesIO(calendar), "a.ics")}).text


def test_facts_and_notes_are_shown_as_text(visitor, diary):
    assert "&lt;script" in visitor.post("/facts", {"text": MARKUP}).text
    [fact] = diary.facts.current()
    visitor.post("/facts", {"fact": fact.id, "text": "I like pears."})
    assert [it.text for it in diary.facts.current()] == ["I like pears."]
    assert ("swimming" in (notes := visitor.get("/notes").text), MARKUP in notes) == (True, False)


def invited(visitor):
    page = visitor.post(
        "/box/guests", {"change": "invite", "audience": "friends", "days": "1", "label": "Sam"}
    )
    return re.search("/guest/[\\w-]+", page.text)[0]


def test_a_link_lets_a_guest_talk_to_the_stand_in_and_nothing_else(service, visitor, diary):
    visitor.post("/box/profile", {"topic": "name", "text": f"I'm Ann. {MARKUP}", "audience": "friends"})
    guest, link = Visitor(service), invited(visitor)
    assert link not in visitor.get("/box/guests").text
    page = guest.get(link)
    assert ("m Ann." in page.text, "stand-in" in page.text, MARKUP in page.text) == (True, True, False)
    assert "Priya" not in guest.post(link, {"text": "What did you do today?"}).text
    assert guest.get("/diary").location == "/sign-in"


@pytest.mark.parametrize("end", ["revoked", "expired", "locked", "clock in doubt"])
def test_a_link_ends(service, visitor, diary, end, monkeypatch):
    guest, link = Visitor(service), invited(visitor)
    assert guest.get(link).status_code == 200
    if end == "revoked":
        visitor.post("/box/guests", {"change": "revoke", "link": diary.guests.links(diary.now)[0].id})
    elif end == "locked":
        service.lock()
    else:
        now = (
            replace(diary.now, time=diary.now.time + timedelta(days=2))
            if end == "expired"
            else replace(diary.now, clock_trusted=False)
        )
        monkeypatch.setattr(service.device.clock, "now", lambda: now)
    assert [guest.get(link).status_code, guest.post(link, {"text": "Hello"}).status_code] == [404, 404]
