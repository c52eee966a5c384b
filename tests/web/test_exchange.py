"""The import page speaks the page's language, and names the page's own controls."""

import html
import io
import re
from string import Formatter

import pytest

from daystone.text.language import languages
from daystone.web.context import LANGUAGE_COOKIE


def told(visitor, name, content, **fields):
    content = content if isinstance(content, bytes) else content.encode()
    answer = visitor.send("/box/import", {"files": (io.BytesIO(content), name), **fields}).json
    return html.unescape(re.sub("<.*?>", " ", answer.get("html") or answer["text"]))


@pytest.mark.parametrize("code", languages())
def test_what_is_told_is_in_the_pages_language_and_names_its_controls(service, visitor, code):
    visitor.client.set_cookie(LANGUAGE_COOKIE, code)
    texts, form = languages()[code].page, visitor.get("/box/exchange").text
    cases = [
        ("1.csv", "date,text\n05/03/2024,1", texts["date-order"]),
        ("1.txt", b"\xff" + "今天下雨，我和妈妈去了公园。".encode() * 20, texts["import-encoding"]),
        ("1.zip", b"PK\x03\x04", texts["import-damaged-zip"]),
        ("1.wav", b"RIFF", texts["import-not-sound"][:10]),
        ("1.csv", "date,text\n,1", texts["import-no-date"]),
        (
            "1.jsonl",
            '{"time": "2024-03-05", "text": "1", "audience": "2"}',
            texts["import-secret"].format(count=1),
        ),
    ]
    for name, content, expected in cases:
        words = told(visitor, name, content)
        assert (expected in words, "--" in words) == (True, False), words
        assert code == "en" or not re.search("[a-z]{2,} [a-z]{2,}", words)
    assert all(control in form for _, _, control in cases[:2])
    told(visitor, "2024-03-05.txt", "好".encode("big5"), encoding="big5", add="")
    assert [entry.text for entry in service.entries()] == ["好"]


def test_each_language_has_the_same_blanks_and_no_option():
    def blanks(language):
        texts = language.data("page/exchange.toml", dict[str, str])
        assert not any("--" in text or "`daystone" in text for text in texts.values())
        return {name: {part[1] for part in Formatter().parse(text)} - {None} for name, text in texts.items()}

    assert blanks(languages()["zh"]) == blanks(languages()["en"])


def test_an_import_is_undone_brought_back_and_made_secret(service, visitor):
    def press(ending):
        [address] = set(
            re.findall(f'action="(/box/import/\\w+/{ending})"', visitor.get("/box/exchange").text)
        )
        visitor.post(address)
        return address

    rows = "".join(f"2024-03-05,{number},\n" for number in range(120))
    told(visitor, "a.csv", f"date,text,audience\n{rows}", add="")
    press("undo")
    assert service.entries() == []
    address = press("redo")
    assert len(service.entries()) == 120
    assert "no such import" in visitor.post(address).text
    again = "date,text,audience\n2024-03-05,7,work"
    assert "Update them" in told(visitor, "a.csv", again)
    assert "not clear who they are for" in told(visitor, "a.csv", again, add="")
    assert [entry.text for entry in service.entries() if entry.audience == "secret"] == ["7"]


@pytest.mark.parametrize(
    ("content", "name"),
    [(b"1", "import-not-a-calendar"), (b"BEGIN:VCALENDAR\nBEGIN:VEVENT\n", "import-item-cut-short")],
)
def test_a_calendars_faults_are_told_in_the_pages_language(visitor, content, name):
    visitor.client.set_cookie(LANGUAGE_COOKIE, "zh")
    page = visitor.post("/calendar/import", {"file": (io.BytesIO(content), "a.ics")}).text
    assert [languages()[code].page[name] in page for code in ("zh", "en")] == [True, False]
