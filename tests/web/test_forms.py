"""Every button of every page is pressed, and must do what it says.

A new form or POST route fails the last test here until one of the errands presses it.
"""

import io
import shutil
import zipfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from daystone.audio.opus import OpusEncoder
from daystone.backup.address import Access
from daystone.diary.entry import Marks, Scope, Utterance
from daystone.reminders.icalendar.format import Appointment, write_calendar
from daystone.text.language import languages
from daystone.vault.key_stick import KeyStick
from daystone.when.future.schedule import Schedule
from tests.backup import servers
from tests.conftest import PASSPHRASE
from tests.fakes import ZONE, FakeClock, FakeMicrophone, FakeSpeaker, FakeVoice, at, tone
from tests.repair.damaging import overwrite, root_page
from tests.speed_ups import on_another_disk
from tests.web.forms import Tab, Tally
from tests.web.site import Service, Visitor

NOW, EVERYTHING = at(), Scope.on_screen()
TODAY = NOW.diary_day
NEW_PASSPHRASE = dict.fromkeys(("new", "again"), "violet kettle under nine bridges")
# Only a script sends these. test_browser.py presses their buttons.
SCRIPTED = ("talk.", "sign_in.stay", "import_report.html")
ERRANDS = {}


def days_ago(count):
    return replace(NOW, time=NOW.time - timedelta(days=count))


def fill(diary):
    def wrote(text, ago, **details):
        return diary.scribe.add(Utterance(text, "en", days_ago(ago), **details))

    texts = [
        "Went swimming with Priya. So happy.",
        "Did overtime with Marcus. So stressed.",
        "Bought stamps.",
    ]
    for ago in range(2, 210, 2):
        wrote(texts[ago % 3], ago)
    wrote("Mended the old kite.", 402)
    wrote("Had lunch with Nora.", 1, marks=Marks(("food",)))
    wrote("She told me a joke.", 0)
    wrote("Furious with Zelda.", 5, audience="secret")
    diary.resurfacing.tiers.shelve(wrote("Failed the exam.", 7), "too-much", TODAY)
    diary.scribe.trash(wrote("Lost my hat.", 9), NOW)
    wrote("From the old diary.", 11, import_id=diary.imports.begin("old.csv", NOW))
    diary.turns.add(Utterance("Where are the passports?", "en", NOW), "question")
    diary.reminders.add("Water the fern", Schedule.once(days_ago(1).time), days_ago(2).time)
    diary.reminders.add("Feed the cat", Schedule.once(days_ago(1).time), days_ago(2).time)
    diary.reminders.add("Ring the plumber", Schedule.once(days_ago(-3).time), NOW.time)
    for text in ("My locker code is 1111.", "My locker code is 2222.", "I like pears."):
        diary.facts.add(text, languages()["en"], TODAY)
    diary.guests.invite("family", "Mum", 7, NOW)


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A home for each errand to copy, and a backup of it."""
    folder = tmp_path_factory.mktemp("filled")
    with Service(folder / "home", clock=FakeClock()) as service, service.opened() as session:
        with session.diary.transaction():
            fill(session.diary)
        assert list(session.chores.catch_up(NOW, lambda: False)) == []
    return SimpleNamespace(home=folder / "home", root=service.root, tally=Tally(), done=set())


class Owner(ExitStack):
    """At a copy of the filled diary."""

    def __init__(self, filled, folder):
        super().__init__()
        self.folder, self.tally = folder, filled.tally
        self.patch = self.enter_context(pytest.MonkeyPatch.context())
        shutil.copytree(filled.home, folder / "home")
        self.service = self.serve(Service(folder / "home", root=filled.root, clock=FakeClock()))
        self.session = self.enter_context(self.service.opened())
        self.diary, self.device = self.session.diary, self.service.device
        self.tab = self.new_tab(self.service)
        self.open("/").press("unlock", {"passphrase": PASSPHRASE})

    def serve(self, service):
        self.tally.watch(self.enter_context(service).app)
        return service

    def new_tab(self, service):
        return Tab(service, tally=self.tally)

    def open(self, address):
        return self.tab.open(address)

    def press(self, label, typed=None, near="", *, so_that):
        assert not so_that(), f"“{label}” has nothing to do"
        self.tab.press(label, typed, near)
        assert self.tab.status == 200, self.tab.text
        assert so_that(), f"“{label}” did not do what it says: {self.tab.notice}"
        assert "Nothing was changed" not in self.tab.notice

    def entry(self, words):
        return next(iter(self.diary.entries.select(f"instr(text, ?) AND {EVERYTHING.sql}", (words,))), None)

    def open_entry(self, words):
        self.open(f"/entry/{(entry := self.entry(words)).id}")
        return entry


def errand(steps):
    ERRANDS[steps.__name__] = steps
    return steps


@errand
def edit_an_entry(owner):
    owner.open_entry("kite")
    owner.tab.follow("Edit")
    typed = {"text": "Mended the red kite.\nIt flew.", "day": "2025-05-04", "audience": "family"}

    def stands():
        entry = owner.entry("kite")
        return {"text": entry.text, "day": str(entry.day), "audience": entry.audience}

    owner.press("save", typed, so_that=lambda: stands() == typed)


@errand
def settle_a_clash(owner):
    for label, wanted in (("clash-keep-both", "A kite.\n\nMy kite."), ("clash-keep-yours", "My kite.")):
        entry = owner.open_entry("kite")
        owner.tab.follow("Edit")
        owner.diary.scribe.correct(entry, "A kite.")
        owner.tab.press("save", {"text": "My kite."})
        owner.press(label, so_that=lambda wanted=wanted: owner.entry("kite").text == wanted)


@errand
def put_right_what_was_understood(owner):
    diary, entry = owner.diary, owner.open_entry("lunch")

    def people():
        return {it.name for it in diary.insight.subjects.of(entry)}

    owner.press(
        "save", {"value": "moved", "mood": "9"}, so_that=lambda: diary.insight.readings.of(entry).mood == 9
    )
    owner.press("save", {"value": "Omar"}, "also about", so_that=lambda: "Omar" in people())
    owner.press("not-in-it", near="Nora", so_that=lambda: "Nora" not in people())
    owner.press(
        "save",
        {"value": "a, 乙"},
        "Tags, with",
        so_that=lambda: owner.entry("lunch").marks.tags == ("a", "乙"),
    )
    owner.press(
        "add",
        {"text": "It was soup."},
        so_that=lambda: [it.text for it in diary.afterthoughts.on(entry, EVERYTHING)] == ["It was soup."],
    )


@errand
def tend_a_memory(owner):
    entry = owner.open_entry("lunch")

    def life(of=entry):
        return owner.diary.resurfacing.tiers.lifespan(of)

    owner.press("tier-unforgettable", so_that=lambda: life().tier == "unforgettable")
    owner.press("keep-this", so_that=lambda: life().extra_days > 0)
    owner.press("cannot-face", so_that=lambda: life().shelf == "too-much")
    owner.press("unshelve", so_that=lambda: life().shelf is None)
    owner.press("not-interested", so_that=lambda: life().shelf == "no-interest")
    owner.open("/life/memories")
    owner.press("unshelve", near="24 December", so_that=lambda: life(owner.entry("exam")).shelf is None)
    owner.open("/life/memories")
    owner.press("revive", near="kite", so_that=lambda: life(owner.entry("kite")).days_left(TODAY) > 0)


@errand
def put_a_person_right(owner):
    diary, scope = owner.diary, Scope.without_secrets()

    def open_card():
        owner.open("/life/people").follow("Nora")

    def is_muted():
        return "nora" in diary.insight.subjects.muted_keys()

    open_card()
    owner.press(
        "add",
        {"nickname": "Marcus"},
        so_that=lambda: diary.insight.subjects.person("Marcus", scope).name == "Nora",
    )
    owner.press(
        "someone-else", so_that=lambda: diary.insight.subjects.person("Marcus", scope).name == "Marcus"
    )
    owner.press("mute", so_that=is_muted)
    owner.press("unmute", so_that=lambda: not is_muted())
    owner.press("mute", so_that=is_muted)
    owner.open("/life/memories")
    owner.press("unmute", so_that=lambda: not is_muted())
    open_card()
    owner.press("not-a-person", so_that=lambda: not diary.insight.subjects.person("Nora", scope))
    owner.open("/life/memories")
    owner.press("undo", so_that=lambda: diary.insight.subjects.person("Nora", scope))


@errand
def teach_and_deny(owner):
    diary, joke = owner.diary, owner.entry("joke")
    owner.open("/life/people")
    owner.press(
        "yes", near="joke", so_that=lambda: "Nora" in {it.name for it in diary.insight.subjects.of(joke)}
    )
    diary.scribe.add(Utterance("She rang again.", "en", NOW))
    owner.open("/life/people")
    owner.press(
        "no", near="rang", so_that=lambda: diary.insight.teachings.about("absent", owner.entry("rang").seq)
    )
    first = diary.insight.patterns.find(TODAY, Scope.without_secrets())[0]
    owner.open("/life")
    owner.press("pattern-deny", so_that=lambda: first.digest in diary.insight.teachings.values("not-pattern"))
    owner.open("/life/memories")
    owner.press(
        "add",
        {"words": "meh", "feeling": "moved"},
        so_that=lambda: diary.insight.teachings.values("meaning") == {"meh": "moved"},
    )
    owner.press("forget", so_that=lambda: not diary.insight.teachings.values("meaning"))


@errand
def edit_a_days_page(owner):
    day = TODAY - timedelta(days=1)

    def text():
        return owner.diary.recaps.day_pages.of(day, "private").text

    owner.open(f"/day/{day}")
    owner.press("save", {"text": "Mine."}, so_that=lambda: text() == "Mine.")
    owner.press("page-discard", so_that=lambda: "lunch" in text())


@errand
def use_the_trash(owner):
    trash, kite = owner.diary.trash, owner.open_entry("kite")
    owner.press("put-in-trash", so_that=lambda: trash.by_id(kite.id))
    owner.press("undo", so_that=lambda: owner.entry("kite"))
    owner.open("/trash")
    owner.press("bring-back", so_that=lambda: owner.entry("my hat"))
    owner.open("/trash").follow("Clean up")
    owner.press("preview", {"words": "before 2026"}, so_that=lambda: "kite" in owner.tab.text)
    owner.press("clean-up-go", so_that=lambda: trash.by_id(kite.id))
    owner.press("undo", so_that=lambda: owner.entry("kite"))
    owner.diary.scribe.trash(kite, NOW)
    owner.open("/trash")
    owner.press("erase-sure", so_that=lambda: not owner.diary.entries.holds(kite.id))
    owner.open("/turns")
    owner.press("keep-turn", {"text": "Found the passports."}, so_that=lambda: owner.entry("Found the pass"))


@errand
def keep_reminders(owner):
    def due(words):
        found = (it.due for it in owner.diary.reminders.open(NOW.time) if words in it.text)
        return next((f"{it:%F %R}" for it in found), None)

    owner.open("/reminders")
    owner.press(
        "add", {"text": "Vote", "when": "2027-05-06T09:00"}, so_that=lambda: due("Vote") == "2027-05-06 09:00"
    )
    owner.press("done", near="fern", so_that=lambda: not due("fern"))
    owner.press("snooze", near="Feed the cat", so_that=lambda: due("cat") == "2026-12-31 20:10")
    owner.press("cancel", near="plumber", so_that=lambda: not due("plumber"))
    owner.press("undo", so_that=lambda: due("plumber"))
    owner.press(
        "save", {"when": "2027-02-01T08:00"}, "plumber", so_that=lambda: due("plumber") == "2027-02-01 08:00"
    )
    calendar = write_calendar([Appointment("x", "Dentist", Schedule.once(days_ago(-9).time))], ZONE, NOW.time)
    owner.press("calendar-import", {"file": ("a.ics", calendar)}, so_that=lambda: due("Dentist"))
    owner.press("calendar-export", so_that=lambda: b"SUMMARY:Vote" in owner.tab.response.data)


@errand
def keep_facts(owner):
    def standing():
        return " ".join(it.text for it in owner.diary.facts.current())

    def is_secret(words):
        entry = owner.entry(words)
        return entry and entry.audience == "secret" and words not in owner.tab.text

    owner.open("/facts")
    owner.press("add", {"text": "I have a canoe."}, so_that=lambda: "canoe" in standing())
    owner.press(
        "save",
        {"text": "I like plums."},
        "I like pears.",
        so_that=lambda: "plums" in standing() and "pears" not in standing(),
    )
    owner.press("forget", near="canoe", so_that=lambda: "canoe" not in standing())
    owner.press("bring-back", near="1111", so_that=lambda: "1111" in standing() and "2222" not in standing())
    owner.press("fact-hide", near="1111", so_that=lambda: is_secret("1111") and is_secret("2222"))
    owner.press("fact-hide", near="canoe", so_that=lambda: is_secret("canoe"))


@errand
def have_guests(owner):
    diary, guest = owner.diary, owner.new_tab(owner.service)
    owner.service.has_button = True
    owner.open("/box/guests")
    owner.press(
        "guest-mode-on",
        {"audience": "friends"},
        so_that=lambda: diary.guests.at_device() == "friends",
    )
    owner.press("guest-mode-off", so_that=lambda: diary.guests.at_device() is None)
    owner.press(
        "save",
        {"text": "I'm Ann.", "audience": "public"},
        so_that=lambda: "name" in diary.profile.answers(Scope.shared_with("public")),
    )
    owner.press("link-make", {"label": "Sam"}, so_that=lambda: len(diary.guests.links(NOW)) == 2)
    link = urlsplit(owner.tab.page.select_one(".key").text).path
    assert "Ann" in guest.open(link).press("talk-send", {"text": "What is your name?"}).text
    owner.press("revoke", near="Sam", so_that=lambda: Visitor(owner.service).get(link).status_code == 404)
    assert [it.label for it in diary.guests.links(NOW)] == ["Mum"]


@errand
def look_things_up(owner):
    tab = owner.open("/search")
    owner.press("search", {"query": "kite"}, so_that=lambda: "Mended" in tab.text)
    owner.open("/calendar")
    owner.press("show", {"year": "2025", "month": "11"}, so_that=lambda: tab.links("/day/2025-11-24"))
    owner.open("/life/portraits")
    owner.press("show", {"of": "2026-04-01"}, so_that=lambda: tab.page.h2.text == "Q2 2026")


@errand
def take_out_and_undo_an_import(owner):
    def exported():
        content = io.BytesIO(owner.tab.response.data)
        return zipfile.ZipFile(content).read("diary.jsonl") if zipfile.is_zipfile(content) else b""

    owner.open("/box/exchange")
    owner.press("undo", so_that=lambda: not owner.entry("old diary"))
    owner.press("bring-back", so_that=lambda: owner.entry("old diary"))
    owner.press("download", {"format": "native", "secret": "on"}, so_that=lambda: b"Zelda" in exported())


@errand
def change_settings(owner):
    device, choices = owner.device, owner.diary.choices
    owner.open("/box/choices")
    owner.press(
        "save",
        {"comfort": None, "helpline": "Nora"},
        so_that=lambda: (
            (choices.get().comfort, choices.get().care, choices.get().helpline) == (False, True, "Nora")
        ),
    )
    owner.open("/box/settings")
    owner.press(
        "save",
        {"zone": "Asia/Tokyo", "volume": "2"},
        so_that=lambda: (device.settings.time_zone, device.preferences.level("volume")) == ("Asia/Tokyo", 2),
    )


@errand
def look_after_the_hardware(owner):
    device, patch, fetches = owner.device, owner.patch, []
    patch.setattr("daystone.web.views.models.fetch_models", lambda _, restricted: fetches.append(restricted))

    def fetched():
        assert owner.service.model_fetch.has_ended(30)
        return fetches

    owner.open("/box/models")
    owner.press("models-fetch", so_that=lambda: fetched() == [False])
    owner.open("/box/models")
    owner.press("voice-fetch", so_that=lambda: fetched() == [False, True])
    patch.setattr("daystone.engines.models.integrity.known_damaged", lambda _: ["embedder"])
    owner.open("/box/repair")
    owner.press("repair-model-fetch", so_that=lambda: len(fetched()) == 3)
    patch.setattr("daystone.app.new_models.PiperVoice", lambda _: FakeVoice())
    owner.open("/box/models")
    files = [("a.onnx", b"voice"), ("a.onnx.json", b"{}")]
    owner.press("voice-send", {"files": files}, so_that=lambda: device.models.find("voice-zh"))

    owner.service.has_button, speaker = True, FakeSpeaker()
    device.speaker, device.sound = speaker, SimpleNamespace(names=lambda kind: [f"USB {kind}"], choose=len)
    patch.setattr("daystone.web.views.device.PortAudioMicrophone", lambda _: FakeMicrophone())
    patch.setattr("daystone.web.views.device._CHECK_SECONDS", 0)
    owner.open("/box/sound")
    owner.press(
        "sound-check",
        {"speaker": "USB output"},
        so_that=lambda: speaker.played and device.settings.sound.speaker == "USB output",
    )


@errand
def make_a_key_stick(owner):
    stick = owner.enter_context(on_another_disk(owner.folder))
    owner.patch.setattr(KeyStick, "mounted_disks", lambda _: [stick])

    def opens():
        return list(owner.device.key_stick.keys(Path(stick).iterdir()))

    owner.open("/box/key-stick")
    owner.press("key-stick-make", so_that=opens)
    owner.press("key-stick-revoke", so_that=lambda: not opens())


@errand
def back_up_and_restore(owner):
    targets = owner.session.backups.targets
    (owner.folder / "nas").mkdir()
    nas = owner.enter_context(servers.webdav(owner.folder, owner.folder / "nas"))
    place = {"address": nas.address, "user": nas.user, "password": nas.password}
    owner.open("/box/backup")
    owner.press("add-and-test", place, so_that=lambda: "Is this your server?" in owner.tab.text)
    owner.press("fingerprint-same", so_that=targets.all)
    owner.session.backups.run(nas.address)
    owner.press("back-up-now", so_that=lambda: targets.all()[0].requested)
    owner.press("remove", so_that=lambda: not targets.all())

    other = claim(owner)
    owner.tab.follow("Restore from a backup").press("restore-find", place | {"secret": PASSPHRASE})
    owner.press("fingerprint-same", so_that=lambda: "Choose what to restore" in owner.tab.text)
    owner.tab.press("restore-start")
    other.until(lambda: "Restoring" not in owner.open("/setup/restore/progress").text)
    assert other.entries() == owner.service.entries()


def claim(owner):
    other = owner.serve(Service(owner.folder / "other", has_diary=False))
    owner.tab = owner.new_tab(other).open("/")
    owner.press("next", {"code": other.first_run.claim_code}, so_that=lambda: owner.tab.links("/setup/new"))
    return other


@errand
def start_a_diary(owner):
    other = claim(owner)
    tab = owner.tab.follow("Start a new diary")
    owner.press("next", NEW_PASSPHRASE | {"zone": "Asia/Tokyo"}, so_that=lambda: tab.page.select("#key"))
    key = tab.page.select_one("#key").text
    tab.follow("I have a copy")
    owner.press("confirm-start", {"key": key}, so_that=other.device.vault.exists)
    assert other.device.vault.unlock(NEW_PASSPHRASE["new"]).recovery_key == key


@errand
def come_and_go(owner):
    tab, lock_state = owner.tab, owner.service.lock_state

    def opens(passphrase):
        return Visitor(owner.service).sign_in(passphrase).request.path == "/"

    owner.open("/box/passphrase")
    owner.press(
        "save", {"passphrase": PASSPHRASE, **NEW_PASSPHRASE}, so_that=lambda: opens(NEW_PASSPHRASE["new"])
    )
    owner.press("sign-out", so_that=lambda: tab.address == "/sign-in")
    assert owner.open("/diary").address == "/sign-in"
    tab.follow("I have forgotten my passphrase")
    typed = {"key": owner.service.root.recovery_key, "new": PASSPHRASE, "again": PASSPHRASE}
    owner.press("unlock", typed, so_that=lambda: opens(PASSPHRASE))
    owner.open("/box")
    owner.press("lock", so_that=lambda: lock_state.session is None)
    owner.press(languages()["zh"].about.name, so_that=lambda: "口令" in tab.text)
    tab.language = "zh"
    owner.press("unlock", {"passphrase": PASSPHRASE}, so_that=lambda: lock_state.session)


@errand
def repair_the_diary(owner):
    encoder, stray = OpusEncoder(), "f" * 32
    owner.diary.recordings.store(stray, encoder.encode(tone(0.5)) + encoder.finish())
    repairing, spool = owner.service.repair, owner.session.vault.spool

    def is_heard_again():
        return repairing.has_ended(60) and (spool.waiting() or owner.diary.entries.holds(stray))

    owner.open("/box/repair")
    owner.press("repair-start", so_that=is_heard_again)


@errand
def repair_without_the_backup(owner):
    home, repairing = owner.device.places.home, owner.service.repair
    owner.session.backups.add(Access(str(disk := owner.folder / "disk")), True)
    shutil.rmtree(disk)
    owner.session.vault.database.erase_history()
    owner.session.vault.database.close()
    owner.service.worker.call(owner.service.lock_state.close_database).result()
    overwrite(home / "diary.db", root_page(home, owner.service.root, "facts"))
    owner.open("/box/repair").press("repair-start")
    assert repairing.has_ended(60)
    owner.open("/box/repair")
    owner.press("repair-without", so_that=lambda: repairing.has_ended(60) and (home / "damaged/1").exists())


def run(name, filled, folder):
    filled.done.add(name)
    with Owner(filled, folder) as owner:
        ERRANDS[name](owner)


@pytest.mark.parametrize("name", ERRANDS)
def test_each_button_does_what_it_says(name, filled, tmp_path):
    run(name, filled, tmp_path)


@pytest.mark.parametrize(
    ("address", "label", "near"),
    [
        ("/box/guests", "revoke", "Mum"),
        ("/life/memories", "unshelve", ""),
        ("/life/memories", "revive", "kite"),
        ("/life", "pattern-deny", ""),
        ("/trash", "bring-back", ""),
        ("/reminders", "cancel", "plumber"),
        ("/facts", "forget", "pears"),
        ("/facts", "bring-back", ""),
    ],
)
def test_what_another_tab_has_done_already_is_not_said_to_be_saved(filled, tmp_path, address, label, near):
    with Owner(filled, tmp_path) as owner:
        stale = Tab(owner.service, owner.tab.visitor).open(address)
        assert "Nothing was changed" not in owner.open(address).press(label, near=near).notice
        assert "Nothing was changed" in stale.press(label, near=near).notice


def test_a_change_that_names_nothing_is_not_said_to_be_saved(filled, tmp_path):
    with Owner(filled, tmp_path) as owner:
        tend = f"/entry/{owner.entry('lunch').id}/tend"
        [card, *_] = owner.open("/life/people").links("/life/card/")
        for address, change in [
            *((tend, it) for it in ("shelf", "tier", "mood", "unheard of")),
            *(("/box/guests", it) for it in ("revoke", "off")),
            *(("/life/memories", it) for it in ("unmute", "meaning")),
            *((card, it) for it in ("part", "unmute")),
            ("/trash/clean-up/undo", ""),
        ]:
            assert "Nothing was changed" in owner.tab.visitor.post(address, {"change": change}).text, change


def crawl(tab, each_kind=2):
    """Yields at a few pages of every kind that links lead to."""
    waiting, seen, kinds = ["/"], {"/"}, Counter()
    routes = tab.service.app.url_map.bind("localhost")
    while waiting:
        yield tab.open(waiting.pop())
        for link in (it for it in tab.links() if it not in seen):
            address = urlsplit(link)
            kinds[kind := (routes.match(address.path)[0], *sorted(parse_qs(address.query)))] += 1
            seen.add(link)
            waiting += [link] * (kinds[kind] <= each_kind)


def test_no_form_or_route_is_left_without_a_checked_effect(filled, tmp_path):
    for name in ERRANDS.keys() - filled.done:
        run(name, filled, tmp_path / name)
    with Owner(filled, tmp_path) as owner:
        assert {tab.address: tab.status for tab in crawl(owner.tab) if tab.status != 200} == {}
    unpressed = filled.tally.found - filled.tally.pressed
    assert sorted(it for it in unpressed if not it.startswith(SCRIPTED)) == []


def test_settings_that_are_sent_as_they_stand_are_not_said_to_be_saved(filled, tmp_path):
    with Owner(filled, tmp_path) as owner:
        notices = [owner.tab.open("/box/settings").press("save", {"volume": "2"}).notice for _ in range(2)]
    assert ["Nothing was changed" in notice for notice in notices] == [False, True]
