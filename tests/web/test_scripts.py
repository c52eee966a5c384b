"""The page's scripts in real Chromium, against the real server with fake models."""

import shutil
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from daystone.diary.entry import Utterance
from daystone.vault.database import DatabaseDamagedError
from daystone.web.server import serving
from daystone.when.future.schedule import Schedule
from tests.web.test_browser import press, sign_in

pytestmark = pytest.mark.real

BOX = "#typing textarea"
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def browser():
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def new_page(browser, service):
    """Signed in, at Today."""
    faults = []

    def new_page(**options):
        context = stack.enter_context(
            browser.new_context(base_url=address, ignore_https_errors=True, **options)
        )
        (page := context.new_page()).on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("/")
        sign_in(page)
        return page

    with serving(service, "127.0.0.1", 0) as address, ExitStack() as stack:
        yield new_page
    assert faults == []


@pytest.fixture
def daystone(service):
    with service.opened() as daystone:
        yield daystone


def texts(service):
    return [entry.text for entry in service.entries()]


def hold_back_scripts(page):
    """Returns what lets them through."""
    held = []
    page.route("**/static/*.js", lambda route: held.append(route))

    def let_through():
        page.route("**/static/*.js", lambda route: route.continue_())
        for route in held:
            route.continue_()
        page.wait_for_load_state()

    return let_through


def test_a_reminder_counts_as_heard_only_once_its_reply_is_in_view(new_page, daystone):
    now, reminders, page = daystone.local_now(), daystone.diary.reminders, new_page()
    reminders.add("Water the fern", Schedule.once(now - timedelta(minutes=5)), now - timedelta(hours=1))
    page.evaluate(SET_HIDDEN, True)
    page.locator("#aloud").uncheck()
    page.locator(BOX).fill("Rain all day.")
    press(page, "Send")
    expect(page.locator(".turn")).to_contain_text("Water the fern")
    page.wait_for_timeout(300)
    assert len(reminders.due(now)) == 1
    with page.expect_response("**/talk/heard/*"):
        page.evaluate(SET_HIDDEN, False)
    assert reminders.due(now) == []


def test_a_draft_whose_answer_was_lost_is_saved_once_after_a_reload(new_page, service):
    page = new_page()
    page.route("**/talk/text/**", lambda route: (route.fetch().body(), route.abort()), times=1)
    page.locator(BOX).fill("今天下雨了。")
    press(page, "Send")
    expect(page.locator("#hint")).to_contain_text("cannot be reached")
    page.reload()
    expect(page.locator(BOX)).to_have_value("今天下雨了。")
    press(page, "Send")
    expect(page.locator(".turn")).to_contain_text("already saved")
    expect(page.locator(BOX)).to_have_value("")
    assert texts(service) == ["今天下雨了。"]
    page.locator(BOX).fill("今天下雨了。")
    press(page, "Send")
    expect(page.locator(".turn")).to_have_count(2)
    assert len(texts(service)) == 2


@pytest.mark.parametrize("is_phone", [True, False])
def test_enter_sends_on_a_computer_and_starts_a_line_on_a_phone(new_page, service, is_phone):
    page = new_page(is_mobile=is_phone, has_touch=is_phone)
    page.locator(BOX).fill("Rain.")
    page.keyboard.press("Enter" if is_phone else "Shift+Enter")
    page.keyboard.type("Snow.")
    press(page, "Send") if is_phone else page.keyboard.press("Enter")
    expect(page.locator(".turn")).to_contain_text("Saved")
    assert texts(service) == ["Rain.\nSnow."]


def test_a_control_is_switched_off_until_its_script_is_there(new_page):
    page = new_page()
    for address, scripted in (("/", 3), ("/box/sound", 1), ("/box/passphrase", 1), ("/box/exchange", 1)):
        let_through = hold_back_scripts(page)
        page.goto(address, wait_until="commit")
        expect(page.locator("main :disabled")).to_have_count(scripted)
        expect(page.locator('button[type="button"]:enabled')).to_have_count(0)
        let_through()
        expect(page.locator("main :disabled")).to_have_count(0)


def test_words_typed_before_the_script_is_there_join_the_stored_draft(new_page):
    page = new_page()
    page.locator(BOX).fill("Half a thought")
    expect(page.locator(BOX)).to_have_js_property("defaultValue", "Half a thought")
    let_through = hold_back_scripts(page)
    page.reload(wait_until="commit")
    page.locator(BOX).fill("and the rest")
    let_through()
    expect(page.locator(BOX)).to_have_js_property("defaultValue", "Half a thought\nand the rest")


def test_a_recording_that_was_not_sent_can_be_saved_discarded_or_sent(new_page, service):
    page = new_page()
    page.route("**/talk/sound/**", lambda route: route.abort())
    for count in (1, 2):
        page.locator("#stone").press("Space")
        expect(page.locator("#stone.listening")).to_be_visible()
        page.wait_for_timeout(1000)
        page.locator("#stone").press("Space")
        expect(page.locator("#unsent .notice")).to_have_count(count)
    with page.expect_download() as download:
        press(page, "Save as a file")
    assert download.value.path().read_bytes().startswith(b"\x1a\x45\xdf\xa3")
    press(page, "Discard")
    expect(page.locator("#unsent .notice")).to_have_count(1)
    page.unroute("**/talk/sound/**")
    page.evaluate("document.querySelector('[data-retry]')?.click()")
    expect(page.locator(".turn")).to_contain_text("Saved")
    assert texts(service) == ["Planted a pear tree."]


def test_a_form_that_waits_for_the_box_still_says_which_button_was_pressed(new_page, service, daystone):
    entry, page = daystone.diary.scribe.add(Utterance("Rain.", "en", daystone.clock.now())), new_page()
    page.goto(f"/entry/{entry.id}/edit")
    daystone.diary.scribe.correct(entry, "Snow.")
    page.get_by_label("Your words").fill("Hail.")
    press(page, "Save")
    press(page, "Keep both")
    expect(page.locator(".whole")).to_contain_text("Hail.")
    assert texts(service) == ["Snow.\n\nHail."]


def test_words_typed_into_a_damaged_diary_are_told_as_unsaved_beside_a_link_to_repair(new_page, monkeypatch):
    def fail(*_):
        raise DatabaseDamagedError(Path("diary.db"))

    page = new_page()
    monkeypatch.setattr("daystone.diary.entries.Entries.add", fail)
    page.locator(BOX).fill("Pruned the quince.")
    page.locator(BOX).press("Enter")
    expect(page.locator("#hint")).to_contain_text("not saved")
    expect(page.locator("#talk a[href='/box/repair']")).to_be_visible()
    expect(page.locator(BOX)).to_have_value("Pruned the quince.")
