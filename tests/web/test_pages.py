import io
import json
import re
import string
import tempfile
import uuid
import zipfile
from pathlib import Path

import pytest

from daystone.audio.wav import write_wav_to
from daystone.diary.entry import Utterance
from daystone.text.language import languages
from tests.fakes import at, tone
from tests.web.site import Visitor

WEB = Path(__file__).parents[2] / "device/daystone/web"


def wav(seconds=1):
    write_wav_to(file := io.BytesIO(), [tone(seconds)])
    return file.getvalue()


def talk(visitor, kind, body, turn_id=None, query=""):
    response = visitor.send(f"/talk/{kind}/{turn_id or uuid.uuid4().hex}?{query}", body)
    assert response.status_code == 200, response.text
    return [json.loads(line) for line in response.data.splitlines()]


def words(pieces):
    return " ".join(piece["line"] for piece in pieces if "line" in piece)


def shown_by(visitor, entry):
    return re.search('name="shown" value="(.*?)"', visitor.get(f"/entry/{entry.id}/edit").text)[1]


def test_both_languages_have_every_text_that_is_used():
    def blanks(text):
        return {name for _, name, *_ in string.Formatter().parse(text) if name}

    english, mandarin = (languages()[code].page for code in ("en", "zh"))
    assert {name: blanks(text) for name, text in english.items()} == {
        name: blanks(text) for name, text in mandarin.items()
    }
    source = "".join(path.read_text() for path in WEB.rglob("*") if path.suffix in (".py", ".html"))
    assert set(re.findall(r"""(?:say|FormError)\(["']([a-z-]*[a-z])["']""", source)) <= set(english)
    assert not re.search(r"\|\s*safe|Markup|(?:src|href)=\"http", source)


def test_a_question_is_answered_aloud_with_its_sources(service, visitor):
    assert words(talk(visitor, "sound", wav())) == "Saved."
    [entry] = service.entries()
    opening, *rest = talk(visitor, "text", "When did I plant the pear tree?", query="aloud=1")
    assert [source["url"] for source in opening["sources"]] == [f"/entry/{entry.id}"]
    assert ("Planted a pear tree." in words(rest), any("sound" in piece for piece in rest)) == (True, True)
    assert talk(visitor, "text", "Play it")[0]["recording"]
    for kind, start in (("ogg", b"OggS"), ("wav", b"RIFF")):
        assert visitor.get(f"/recording/{entry.id}.{kind}", headers={"Range": "bytes=0-3"}).data == start


def test_what_is_sent_twice_is_kept_once(service, visitor):
    for kind, body in (("sound", wav()), ("text", "Rain all day.")):
        turn_id = uuid.uuid4().hex
        talk(visitor, kind, body, turn_id)
        assert words(talk(visitor, kind, body, turn_id)) == "That is already saved."
    assert len(service.entries()) == 2


def test_a_recording_that_comes_late_is_filed_under_its_time_and_commands_nothing(service, visitor):
    talk(visitor, "text", "Rain all day.")
    service.engines.quick_one.texts = ["Delete that.", "Planted a pear tree."]
    for _ in range(2):
        talk(visitor, "sound", wav(), query="began=86460&ended=86400")
        service.until(lambda: not service.device.vault.spool().waiting())
    late, first = service.entries()
    assert (first.moment.time - late.moment.time).total_seconds() == pytest.approx(86460, abs=30)


def test_a_recording_is_safe_even_if_it_cannot_be_heard(service, visitor):
    service.engines.quick_one.texts = [RuntimeError("private words")]
    assert "Your recording is safe" in words(talk(visitor, "sound", wav()))
    assert len(service.device.vault.spool().waiting()) == 1
    assert visitor.send(f"/talk/sound/{uuid.uuid4().hex}", b"not sound").status_code == 400


def test_lock_my_diary_ends_every_visit(service, visitor):
    assert "locked" in words(talk(visitor, "text", "Lock my diary"))
    assert (service.lock_state.session, visitor.get("/").location) == (None, "/sign-in")
    assert visitor.sign_in().request.path == "/"


def test_editing_the_text_the_date_and_the_audience(service, visitor):
    with service.opened() as session:
        entry = session.diary.entries.add(
            Utterance("A pair tree.", "en", at("2026-03-02T01:30"), heard_by="x")
        )
        form = {"text": entry.text, "shown": shown_by(visitor, entry), "day": "2026-03-01", "time": "01:30"}
        session.diary.entries.rewrite(entry, "A pear tree.", "en", "careful")
    visitor.post(f"/entry/{entry.id}/edit", form | {"audience": "secret"})
    [kept] = service.entries()
    assert (kept.text, kept.audience, kept.moment) == ("A pear tree.", "secret", entry.moment)
    page = visitor.post(
        f"/entry/{entry.id}/edit", form | {"audience": "owner", "day": "1965-07-04", "text": "梨树。\r\nYes."}
    )
    [kept] = service.entries()
    assert (kept.text, str(kept.day), f"{kept.moment.time:%d %R}") == (
        "梨树。\nYes.",
        "1965-07-04",
        "05 01:30",
    )
    assert "A pear tree." in page.text
    form["shown"] = shown_by(visitor, entry)
    refused = visitor.post(
        f"/entry/{entry.id}/edit", form | {"audience": "owner", "day": "", "text": "Not lost."}
    )
    assert (refused.status_code, "Not lost." in refused.text) == (400, True)


def test_an_edit_form_left_open_does_not_undo_keep_that_secret(service, visitor):
    talk(visitor, "text", "Bought the ring.")
    [entry] = service.entries()
    form = {"shown": shown_by(visitor, entry), "day": str(entry.day), "time": f"{entry.moment.time:%R}"}
    talk(visitor, "text", "Keep that secret.")
    visitor.post(f"/entry/{entry.id}/edit", form | {"text": "Bought her ring.", "audience": "owner"})
    assert [(kept.text, kept.audience) for kept in service.entries()] == [("Bought her ring.", "secret")]


def test_a_late_recording_can_still_keep_an_entry_secret(service, visitor):
    service.engines.quick_one.texts = ["Bought the ring.", "Keep that secret."]
    for query in ("began=900&ended=895", "began=890&ended=888"):
        talk(visitor, "sound", wav(), query=query)
        service.until(lambda: not service.device.vault.spool().waiting())
    assert [(kept.text, kept.audience) for kept in service.entries()] == [("Bought the ring.", "secret")]


def test_the_trash_and_what_was_not_kept(service, visitor):
    talk(visitor, "text", "Where are the passports?")
    [keep] = re.findall(r'action="(/turns/.*?)"', visitor.get("/turns").text)
    visitor.post(keep, {"text": "Where are the passports?"})
    [entry] = service.entries()
    [undo] = re.findall(r'action="(.*?)"', visitor.post(f"/entry/{entry.id}/trash").text)
    assert service.entries() == []
    visitor.post(undo)
    assert service.entries() == [entry]
    visitor.post(f"/entry/{entry.id}/trash")
    assert "nothing was erased" in visitor.post("/trash/empty", {"count": "0"}).text
    assert "erased: 1" in visitor.post("/trash/empty", {"count": "1"}).text


def test_the_timeline_shows_every_entry_once(service, visitor):
    with service.opened() as session, session.diary.transaction():
        for number in range(75):
            session.diary.entries.add(Utterance(f"Entry {number}", "en", at(f"2026-03-{number // 7 + 1:02}")))
    seen, address = [], ["/diary"]
    while address:
        text = visitor.get(address[0]).text
        seen, address = seen + re.findall(r">Entry (\d+)<", text), re.findall(r'"(/diary\?before=.*?)"', text)
    assert seen == [str(number) for number in range(74, -1, -1)]
    assert visitor.get("/calendar?year=2026&month=3").text.count("/day/") == 11
    found = visitor.post("/search", {"query": "2 March 2026"})
    assert (found.request.query_string, len(re.findall(r">Entry \d+<", found.text))) == (b"", 7)


@pytest.mark.parametrize(
    "path",
    ["/day/x", "/day/0001-01-01", "/calendar?month=13", "/calendar?year=99999", "/recap/era", "/entry/x"],
)
def test_an_address_that_leads_nowhere(visitor, path):
    assert visitor.get(path).status_code == 404


def test_import_and_export_never_touch_the_disk(service, visitor, monkeypatch):
    def upload(content, name, **fields):
        return visitor.send("/box/import", {"files": (io.BytesIO(content), name), **fields})

    talk(visitor, "sound", wav())
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", None)
    old = b"date,text\n05/03/2024,Rain. " + b"a" * 900_000
    assert "ambiguous" in upload(old, "a.csv").json["text"]
    assert "New: 1" in upload(old, "a.csv", **{"date-order": "dmy"}).json["html"]
    assert len(service.entries()) == 1
    assert "added: 1" in upload(old, "a.csv", add="", **{"date-order": "dmy"}).json["html"]
    exported = visitor.post("/box/export", {"format": "native"}).data
    assert sorted(name[-5:] for name in zipfile.ZipFile(io.BytesIO(exported)).namelist()) == [
        ".opus",
        "jsonl",
    ]
    assert "Already in your diary: 2" in upload(exported, "a.zip").json["html"]
    visitor.post(re.search(r'action="(/box/import/.*?)"', visitor.get("/box/exchange").text)[1])
    assert len(service.entries()) == 1


def test_each_upload_has_its_limit(visitor):
    assert visitor.post("/box/settings", {"zone": "x" * 20_000}).status_code == 413
    assert visitor.send(f"/talk/text/{'0' * 32}", b"x" * 10_000_001).status_code == 413


def test_settings_take_effect_at_once_and_keep_their_comments(service, visitor):
    fields = {
        "language": "zh",
        "script": "traditional",
        "zone": "Asia/Shanghai",
        "volume": "3",
        "speed": "99",
    }
    assert "你的设备" in visitor.post("/box/settings", fields).text
    service.engines.quick_one.texts = ["买了一辆车。"]
    talk(visitor, "sound", wav())
    assert [(entry.text, entry.moment.zone) for entry in service.entries()] == [
        ("買了一輛車。", "Asia/Shanghai")
    ]
    assert "# The preferred language" in (service.device.places.home / "settings.toml").read_text()


def test_a_forgotten_passphrase_and_a_changed_one_sign_the_others_out(service, visitor):
    new = dict.fromkeys(("new", "again"), "violet kettle under nine bridges")
    other = Visitor(service)
    assert (
        "too easy"
        in other.post("/recover", {"key": service.root.recovery_key, "new": "a", "again": "a"}).text
    )
    assert other.post("/recover", {"key": service.root.recovery_key, **new}).request.path == "/"
    assert visitor.get("/").location == "/sign-in"
    visitor.sign_in(new["new"])
    assert "is changed" in visitor.post("/box/passphrase", {"passphrase": new["new"], **new}).text
    assert (other.get("/").status_code, visitor.get("/").status_code) == (303, 200)


def test_a_fault_shows_and_logs_none_of_its_message(service, visitor, monkeypatch, caplog):
    def fail(*_):
        raise ValueError("private words")

    monkeypatch.setattr("daystone.diary.entries.Entries.newest_first", fail)
    response = visitor.get("/diary")
    assert response.status_code == 500
    assert "private words" not in response.text + caplog.text + "".join(service.told)
