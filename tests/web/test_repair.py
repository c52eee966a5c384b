import re
import shutil

import pytest

from daystone.backup.address import Access
from daystone.diary.entry import Utterance
from daystone.text.language import languages
from tests.conftest import PASSPHRASE
from tests.fakes import at
from tests.repair.conftest import Box
from tests.repair.damaging import fill_up, needs_root, overwrite, pages_holding, small_disk
from tests.repair.test_fetching_later import repaired_without
from tests.web.site import Service, Visitor


def with_entry(service, backup=None):
    with service.opened() as session:
        session.diary.scribe.add(Utterance("Picked the first quince.", "en", at("2026-03-05")))
        if backup:
            session.backups.add(Access(str(backup)), True)
            session.backups.run(str(backup))
    service.lock()
    return service.device.places.home


def pressed(service, visitor, **fields):
    visitor.post("/box/repair", fields)
    assert service.repair.has_ended(60)
    return visitor.get("/box/repair").text


@pytest.mark.parametrize("code", ["en", "zh"])
def test_signing_in_to_a_diary_that_cannot_open_leads_to_its_repair(service, code):
    overwrite(with_entry(service) / "diary.db", 1)
    texts, visitor = languages()[code].page, Visitor(service)
    assert visitor.get("/box/repair").location == "/sign-in"
    visitor.post("/language", {"language": code})
    arrived = visitor.sign_in()
    assert (arrived.request.path, texts["trouble-needs-repair"] in arrived.text) == ("/box/repair", True)
    done = pressed(service, visitor)
    assert texts["repaired"] in done
    assert not re.search("`| --[a-z]|diary.db", arrived.text + done)
    assert visitor.send("/talk/text/" + "a" * 32, "Pruned the quince.").status_code == 200
    assert [entry.text for entry in service.entries()] == ["Picked the first quince.", "Pruned the quince."]


def test_it_asks_before_giving_up_on_a_backup_and_names_what_is_lost(service, tmp_path):
    home = with_entry(service, tmp_path / "disk")
    (tmp_path / "disk").rename(tmp_path / "unplugged")
    overwrite(home / "diary.db", *pages_holding(home, service.root, "Picked the"))
    (visitor := Visitor(service)).sign_in()
    assert 'name="without-backup"' in pressed(service, visitor)
    assert not (home / "damaged/1").exists()
    assert "5 March 2026" in pressed(service, visitor, **{"without-backup": ""})
    assert service.entries() == []
    service.lock()
    visitor.sign_in()
    assert "5 March 2026" not in visitor.get("/box/repair").text
    assert str(tmp_path / "disk") in visitor.get("/box").text
    (tmp_path / "unplugged").rename(tmp_path / "disk")
    pressed(service, visitor)
    assert [(it.text, it.audience) for it in service.entries()] == [("Picked the first quince.", "owner")]
    assert str(tmp_path / "disk") not in visitor.get("/box").text


@needs_root
def test_the_diary_can_be_read_on_a_full_disk(service, tmp_path):
    with small_disk(tmp_path / "small", "4m") as disk:
        home = shutil.copytree(with_entry(service), disk / "diary", ignore=shutil.ignore_patterns("reserve"))
        fill_up(disk)
        with Service(home, root=service.root) as full:
            (visitor := Visitor(full)).sign_in()
            assert "quince" in visitor.get(f"/entry/{full.entries()[0].id}").text
            for address in ("/", "/diary", "/life", "/life/people", "/box"):
                assert visitor.get(address).status_code == 200, address


def test_the_restore_page_points_out_a_fuller_backup_and_fetches_what_a_repair_lacked(tmp_path):
    box = Box(tmp_path / "old").fill().add_target(disk := tmp_path / "disk")
    box.run()
    box.shut()
    box.lose_pages_with("Entry 7 of")
    again = repaired_without(box, disk)
    again.wrote("Since the repair.")
    again.run()
    with Service(tmp_path / "home", has_diary=False) as service:
        (visitor := Visitor(service)).post("/setup", {"code": service.first_run.claim_code})
        visitor.get("/setup/restore")
        choice = visitor.post("/setup/restore", {"address": str(disk), "secret": PASSPHRASE})
        assert "fewer entries" in choice.text
        visitor.post("/setup/restore/start", {})
        while visitor.get("/setup/restore/progress").status_code == 200:
            pass
        assert len(service.entries()) == 21
