"""The real command, the real models and real Chromium."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from operator import itemgetter

import pytest
from playwright.sync_api import expect, sync_playwright

from daystone.audio import silence
from daystone.audio.wav import write_wav
from daystone.engines.voice import PiperVoice
from tests.backup import servers
from tests.conftest import PASSPHRASE, Terminal

pytestmark = pytest.mark.real

SPOKEN = "Today we planted a pear tree in the garden."
# Any two of its words: the voice varies, and on a busy machine the browser's microphone drops some sound.
HEARD = re.compile("(?:(?:plant|pear|tree|garden).*){2}", re.I)
HOSTILE = """</textarea><img src=x onerror="ran=1"><script>ran=1</script> {{7*7}} "'&amp; lighthouse"""
COUNT_SECONDS_PLAYED = """() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.played = 0;
    AudioBufferSourceNode.prototype.start = function (at) {
        played += this.buffer.duration;
        start.call(this, at);
    };
}"""
READ_DRAFTS = """async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("daystone"));
    const all = await done(database.transaction("pieces").objectStore("pieces").getAll());
    return all.map(({ sealed }) => new TextDecoder("latin1").decode(sealed)).join("");
}"""
COUNT_UNNAMED = """(fields) =>
    fields.filter((it) => !it.labels?.length && !it.ariaLabel && !it.textContent.trim()).length"""

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser(tmp_path_factory, real_models):
    microphone = tmp_path_factory.mktemp("sound") / "microphone.wav"
    write_wav(
        microphone, [silence(0.3), PiperVoice(real_models.require("voice-en")).speak(SPOKEN), silence(60)]
    )
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags += [
        f"--use-file-for-fake-audio-capture={microphone}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@contextmanager
def served(browser, terminal, locale="en-GB"):
    """Yields a phone's page, and what the console has shown."""
    environment = {name: value for name, value in terminal.environment.items() if "PASSPHRASE" not in name}
    log = terminal.folder / "console"
    command = [*terminal.program, "serve", "--port", "0", "--json"]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            address = json.loads(process.stdout.readline())["url"]
            with browser.new_context(
                base_url=address,
                ignore_https_errors=True,
                locale=locale,
                timezone_id="Asia/Shanghai",
                viewport={"width": 390, "height": 800},
            ) as context:
                page, faults = context.new_page(), []
                page.on("pageerror", lambda error: faults.append(error))
                page.on(
                    "console",
                    lambda line: "Content Security Policy" in line.text and faults.append(line.text),
                )
                page.on(
                    "request",
                    lambda sent: sent.url.startswith((address, "blob:", "data:")) or faults.append(sent.url),
                )
                page.goto("/")
                yield page, log
                assert faults == []
        finally:
            process.terminate()
    assert process.returncode == 0
    assert "Traceback" not in log.read_text()


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def claim(page, log, label, onward):
    page.get_by_label(label).fill(re.search(r"code (\d{6})", log.read_text())[1])
    press(page, onward)


def sign_in(page):
    page.get_by_label("Passphrase").fill(PASSPHRASE)
    page.keyboard.press("Enter")
    # A click waits for a control to be switched on, but a key or a held mouse button does not.
    expect(page.locator("#stone")).to_be_enabled()


def hold_and_speak(page):
    page.locator("#stone").hover()
    page.mouse.down()
    expect(page.locator("#stone.listening")).to_be_visible()
    page.wait_for_timeout(4500)
    page.mouse.up()


def ask(page, text):
    count = page.locator(".turn").count()
    page.locator("#typing textarea").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".turn")).to_have_count(count + 1)
    return page.locator(".turn").first


def test_a_first_run_a_day_of_use_and_a_restore_on_another_device(browser, terminal, tmp_path, real_models):
    terminal.with_models().home.mkdir()
    (terminal.home / "settings.toml").write_text('[models]\nset = "demo"\n')
    (tmp_path / "nas").mkdir()
    with servers.webdav(tmp_path, tmp_path / "nas") as nas:

        def name_the_nas(page, *labels):
            for label, value in zip(labels, (nas.address, nas.user, nas.password), strict=True):
                page.get_by_label(label, exact=True).fill(value)

        with served(browser, terminal) as (page, log):
            claim(page, log, "Code", "Continue")
            press(page, "Start a new diary")
            for label in ("New passphrase", "The same again"):
                page.get_by_label(label).fill(PASSPHRASE)
            page.get_by_label("Show what I type").check()
            expect(page.get_by_label("New passphrase")).to_have_attribute("type", "text")
            expect(page.get_by_label("Time zone")).to_have_value("Asia/Shanghai")
            press(page, "Continue")
            key = page.locator("#key").text_content()
            page.evaluate("window.print = () => (document.title = 'Printed'), 0")
            press(page, "Print")
            expect(page).to_have_title("Printed")
            press(page, "I have a copy")
            page.get_by_label("Recovery key").fill(key[:-1])
            press(page, "Start my diary")
            expect(page.get_by_role("alert").last).to_contain_text("differs")
            assert not (terminal.home / "key.json").exists()
            page.get_by_label("Recovery key").fill(key.removeprefix("AGE-SECRET-KEY-").lower())
            press(page, "Start my diary")
            press(page, "Continue")
            press(page, "Check this one")
            expect(page.locator("#checked")).to_contain_text("all is well")
            press(page, "Continue")
            name_the_nas(page, "Folder or address", "Name", "Password")
            press(page, "Test and add")
            assert nas.password not in page.content()
            press(page, "It is the same")
            press(page, "Open my diary")

            hold_and_speak(page)
            expect(page.locator(".turn .words")).to_contain_text("Saved.")
            expect(page.locator("#so-far")).to_contain_text(HEARD)
            page.evaluate(COUNT_SECONDS_PLAYED)
            turn = ask(page, "What did I do today?")
            expect(turn).to_contain_text(HEARD)
            assert any(page.wait_for_timeout(100) or page.evaluate("played") > 3 for _ in range(600))
            turn.get_by_role("link").click()
            assert page.locator("audio").evaluate("async (audio) => (await audio.play(), audio.duration)") > 2
            press(page, "Edit")
            page.get_by_label("Your words").fill("种了一棵梨树。")
            press(page, "Save")
            expect(page.locator(".whole")).to_have_text("种了一棵梨树。")
            page.goto("/box/backup")
            press(page, "Back up now")
            expect(page.locator("#targets")).to_contain_text("Last backup")
            terminal.run("backup", "run")
            page.goto("/box")
            press(page, "Lock the diary")
            assert terminal.json("status")[0]["locked"]
            sign_in(page)
            expect(page.locator("#so-far")).to_contain_text("梨树")
        assert "garden" not in log.read_text()
        assert list((terminal.folder / "tmp").iterdir()) == []

        (tmp_path / "other").mkdir()
        with served(browser, other := Terminal(tmp_path / "other"), "zh-CN") as (page, log):
            claim(page, log, "验证码", "继续")
            press(page, "从备份恢复")
            name_the_nas(page, "文件夹或地址", "用户名", "密码")
            page.get_by_label("你的口令").fill(PASSPHRASE)
            for button in ("查找我的备份", "是一样的", "恢复"):
                press(page, button)
            expect(page.get_by_role("status")).to_contain_text("Your diary is back")
            voice = real_models.require("voice-en")
            page.locator("details.card").evaluate("(card) => (card.open = true)")
            page.locator("[type=file]").set_input_files([voice, f"{voice}.json"])
            page.locator("[enctype] button").click()
            expect(page.get_by_role("status")).to_contain_text("Mandarin voice is ready")
            page.goto("/diary")
            expect(page.locator(".card")).to_contain_text("种了一棵梨树。")
        # A backup does not hold what is read from an entry, which each box does in its own idle time.
        stored = itemgetter("id", "ref", "time", "day", "text", "audience", "language", "tags", "original")
        assert list(map(stored, other.json("list"))) == list(map(stored, terminal.json("list")))


def test_a_recording_outlasts_a_lost_connection_a_lock_and_a_closed_tab(browser, cli):
    with served(browser, cli.with_models()) as (page, _):
        sign_in(page)
        page.route("**/talk/sound/**", lambda route: route.abort())
        page.locator("#stone").press("Space")
        expect(page.locator("#stone.listening")).to_be_visible()
        page.wait_for_timeout(4500)
        page.locator("#stone").press("Space")
        expect(page.locator("#unsent")).to_contain_text("kept in this browser")
        stored = page.evaluate(READ_DRAFTS)
        assert (len(stored) > 5000, "webm" in stored) == (True, False)
        context = page.context
        page.close()
        cli.run("lock")
        (page := context.new_page()).goto("/")
        sign_in(page)
        expect(page.locator("#so-far")).to_contain_text(HEARD)
        assert any(page.wait_for_timeout(100) or page.evaluate(READ_DRAFTS) == "" for _ in range(600))
        assert len(cli.json("list")) == 1


def test_typed_words_are_hidden_by_a_lock_and_outlast_a_closed_tab(browser, cli):
    with served(browser, cli) as (page, _):
        sign_in(page)
        page.locator("#typing textarea").fill("Half a thought")
        expect(page.locator("#typing textarea")).to_have_js_property("defaultValue", "Half a thought")
        cli.run("lock")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.wait_for_url("**/sign-in")
        context = page.context
        page.close()
        (page := context.new_page()).goto("/")
        sign_in(page)
        expect(page.locator("#typing textarea")).to_have_value("Half a thought")


def test_an_entry_that_holds_html_stays_text_everywhere(browser, cli, tmp_path):
    with served(browser, cli) as (page, _):
        sign_in(page)

        def check(text=HOSTILE):
            expect(page.locator("main")).to_contain_text(text)
            assert page.evaluate("[window.ran, document.querySelector('main :is(img, script)')]") == [
                None,
                None,
            ]
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            assert (
                page.locator(
                    "input:visible, select:visible, textarea:visible, button:visible, a:visible"
                ).evaluate_all(COUNT_UNNAMED)
                == 0
            )

        expect(ask(page, HOSTILE)).to_contain_text("Saved")
        expect(ask(page, "What did I do today?")).to_contain_text("lighthouse")
        ask(page, "Where is the <img src=x onerror=alert(1)>?")
        check()
        [entry] = cli.json("list")
        for path in (
            "/",
            "/diary",
            f"/day/{entry['day']}",
            f"/entry/{entry['id']}",
            f"/entry/{entry['id']}/edit",
        ):
            page.goto(path)
            check()
        for path, text in (("/recap/week", "<"), ("/turns", "<img src=x")):
            page.goto(path)
            check(text)
        page.goto("/search")
        page.get_by_role("searchbox").fill(HOSTILE)
        page.keyboard.press("Enter")
        check()
        page.goto("/box/exchange")
        line = json.dumps(
            {"time": "2020-01-01", "text": "Old.", "tags": [HOSTILE], "mood": HOSTILE, "original": HOSTILE}
        )
        name, content = "<img src=x onerror=ran=1>.jsonl", f"{line}\n<script>".encode()
        page.locator("[type=file]").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": content}
        )
        press(page, "See what it holds")
        check(name)
        press(page, "Add them")
        expect(page.locator("#imports")).to_contain_text(name)
        with page.expect_download() as download:
            press(page, "Download")
        assert download.value.suggested_filename.startswith("daystone-markdown")
        page.goto(f"/entry/{cli.json('list')[0]['id']}")
        check()
        press(page, "Move to trash")
        page.goto("/trash")
        check()
