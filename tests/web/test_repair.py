import re
import shutil

import pytest

from daystone.backup.address import Access
from daystone.language import languages
from daystone.memory.entry import Utterance
from tests.fakes import at
from tests.repair.damaging import fill_up, needs_root, overwrite, pages_holding, small_disk
from tests.web.site import Service, Visitor


def with_entry(service, backup=None):
    with service.station.opened() as daystone:
        daystone.diary.scribe.add(Utterance("Picked the first quince.", "en", at("2026-03-05")))
        if backup:
            daystone.backups.add(Access(str(backup)), True)
            daystone.backups.run(str(backup))
    service.station.core.lock()
    return service.here.places.home


def pressed(service, visitor, **fields):
    visitor.post("/box/repair", fields)
    assert service.app.extensions["daystone"].repairing.has_ended(60)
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
    assert "2026-03-05" in pressed(service, visitor, **{"without-backup": ""})
    assert service.entries() == []
    service.station.core.lock()
    visitor.sign_in()
    assert "2026-03-05" not in visitor.get("/box/repair").text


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
