"""What goes wrong is said in the page's language. The terminal's words for it go to the log."""

import re

import pytest

from daystone.backup.address import Access
from daystone.text.language import languages
from tests.backup import servers
from tests.conftest import PASSPHRASE
from tests.web.forms import Tab
from tests.web.site import Service
from tests.web.test_pages import WEB

MANDARIN = languages()["zh"].page


def in_mandarin(service, visitor=None):
    tab = Tab(service, visitor, language="zh")
    tab.visitor.post("/language", {"language": "zh"})
    return tab


def test_each_trouble_that_an_error_names_has_its_words():
    source = "".join(path.read_text() for path in WEB.parent.rglob("*.py"))
    named = set(re.findall(r'\btrouble="([a-z-]+)"', source))
    assert "too-many" in named
    assert {name for name in named if f"trouble-{name}" not in MANDARIN} == set()


@pytest.mark.parametrize("code", languages())
def test_no_text_of_the_page_names_a_command_or_an_option(code):
    assert [it for it in languages()[code].page.values() if re.search(r"(?<!\S)--\w|daystone \w", it)] == []


def test_a_form_that_is_refused_says_why(service, visitor, tmp_path, monkeypatch):
    monkeypatch.setattr("daystone.diary.sharing.guests.MOST_LINKS", 0)
    tab, backup = in_mandarin(service, visitor), ("/box/backup", "add-and-test")
    with servers.webdav(tmp_path, tmp_path, secure=False) as nas:
        for (address, button), typed, trouble in [
            (backup, {"address": "ftp://"}, "not-a-place"),
            (backup, {"address": str(tmp_path / "no/such/disk")}, "place-missing"),
            (backup, {"address": str(service.device.places.home / "in")}, "place-in-diary"),
            (backup, {"address": nas.address, "user": nas.user, "password": "wrong"}, "place-refuses"),
            (("/box/guests", "link-make"), {}, "too-many"),
            (("/facts", "add"), {"text": "长" * 601}, "too-long"),
        ]:
            service.told.clear()
            assert tab.open(address).press(button, typed).notice == MANDARIN[f"trouble-{trouble}"]
            assert len(service.told) == 1


def test_a_failed_backup_and_a_damaged_key_file_are_told_without_their_messages(service, visitor, tmp_path):
    with service.opened() as session, session.diary.transaction():
        (targets := session.backups.targets).add(Access(str(tmp_path)), True, "folder", 0)
        failure = {"failures": 1, "tried": session.clock.now().time.timestamp(), "rest_seconds": 3600}
        targets.update(targets.all()[0].id, trouble="Add the target with --trust.", **failure)
    text = in_mandarin(service, visitor).open("/box/backup").text
    assert (MANDARIN["backup-failed"] in text, "trust" in text) == (True, False)
    (service.device.places.home / "key.json").write_text("{")
    tab = in_mandarin(service).open("/").press("unlock", {"passphrase": PASSPHRASE})
    assert tab.notice == MANDARIN["trouble-key-file"]


def test_a_restore_from_the_wrong_place_says_so(tmp_path):
    (tmp_path / "disk").mkdir()
    with Service(tmp_path / "home", has_diary=False) as service:
        tab = in_mandarin(service).open("/").press("next", {"code": service.first_run.claim_code})
        tab.open("/setup/restore").press("restore-find", {"address": str(tmp_path / "disk"), "secret": "x"})
        assert tab.notice == MANDARIN["trouble-place-missing"]
