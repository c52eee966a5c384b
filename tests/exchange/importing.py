from daystone.exchange import parsing
from daystone.exchange.import_files import opened_source
from daystone.exchange.importing import Importer
from daystone.text.language import languages
from tests.fakes import ZONE, at


def read(path, zone=ZONE, **options):
    with opened_source(path) as source:
        return parsing.read(source, parsing.Options(zone, languages()["en"], **options))


def imported(diary, vault, path, zone=ZONE, file_take=None, progress=lambda _: None, **options):
    """How many entries it added."""
    importer = Importer(diary, vault)
    with opened_source(path) as source:
        found = parsing.read(source, parsing.Options(zone, languages()["en"], **options))
        assert found.bad == []
        return importer.add(importer.plan(found), str(path), at(), file_take, progress).added


def summary(found):
    assert found.bad == []
    return [(said.moment.time.isoformat(timespec="minutes")[:16], said.text) for said, _ in found.entries]
