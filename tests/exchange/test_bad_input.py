import os
import time
import zipfile

import pytest

from daystone.base.errors import BadInputError
from daystone.exchange import import_files
from tests.exchange.importing import read, summary


@pytest.mark.parametrize(
    ("name", "text", "place", "cause", "readable"),
    [
        ("a.csv", "date,text\n2024-03-05,a\n2024-02-30,b\n", "line 3", "not a date that exists", 1),
        ("a.csv", "date,text\n2024-03-05,a\n,b\n", "line 3", "no date", 1),
        ("a.csv", 'date,text\n2024-03-05,"a\n2024-03-06,b\n', "line 2", "quotation mark", 0),
        ("a.csv", "text,date\na,b,2024-03-05\n", "line 2", "more cells", 0),
        ("a.txt", "2024-03-05\na\n2024-13-01\nb\n", "line 3", "not a date", 1),
        ("a.txt", "5 March\na\n", "line 1", "no year", 0),
        (
            "a.json",
            '{"entries": [{"creationDate": "2024-03-05", "text": "a"}, {"creationDate": "x"}]}',
            "entry 2",
            "date",
            1,
        ),
        ("a.json", '{"entries": [\n{"creationDate": "2024', "line 2", "cut off", 0),
        ("a.json", '{"a":' + "[" * 100_000, "a.json", "nested too deeply", 0),
        ("a.jsonl", '{"text": "a", "time": "2026-01-01"}\n{"text": "No time."}', "line 2", "`time`", 1),
        ("a.jsonl", '{"text": " ", "time": "2026-01-01"}', "line 1", "empty", 0),
        ("a.jsonl", '{"text": "a", "time": "2026-01-01", "entry": "../../x"}', "line 1", "entry", 0),
        ("2024-03-05.txt", "a" * 1_000_001, "2024-03-05.txt", "longer than", 0),
    ],
    ids=range(13),
)
def test_a_bad_record_is_named_with_its_place(saved, name, text, place, cause, readable):
    found = read(saved(name, text))
    [bad] = found.bad
    assert (str(bad.place).endswith(place), cause in str(bad), len(found.entries)) == (True, True, readable)


def test_day_and_month_are_never_guessed(saved):
    path = saved("a.csv", "date,text\n05/03/2024,a\n06/03/2024,b\n")
    with pytest.raises(
        BadInputError, match=r"line 2.*2024-03-05 \(--date-order dmy.*2024-05-03 \(--date-order mdy"
    ):
        read(path)
    assert [time[:10] for time, _ in summary(read(path, date_order="mdy"))] == ["2024-05-03", "2024-06-03"]
    for settled in ("date,text\n05/03/2024,a\n13/03/2024,b\n", "date,text\nTue 05/03/2024,a\n"):
        assert summary(read(saved("b.csv", settled)))[0][0][:10] == "2024-03-05"


def test_text_that_would_come_out_garbled_is_refused(saved):
    damaged = (
        ("2024-03-05\n" + "今天下雨，我和妈妈去了公园。\n" * 20).encode().replace(b"\xe9\x9b", b"\xff", 1)
    )
    with pytest.raises(BadInputError, match="--encoding"):
        read(saved("a.txt", damaged))
    for text, encoding in (("It’s a café – “cheap”.", "cp1252"), ("今天下雨，我和媽媽去了公園。", "big5")):
        assert summary(read(saved("2024-03-05.txt", text.encode(encoding))))[0][1] == text
    assert (
        summary(read(saved("2024-03-05.txt", "Дождь".encode("cp1251")), encoding="cp1251"))[0][1] == "Дождь"
    )


def test_endless_markup_is_turned_away_quickly(saved):
    started = time.process_time()
    assert read(saved("a.html", "<a " * 50_000)).entries == []
    assert "longer than" in str(read(saved("2024-03-05.md", "[" * 1_000_001)).bad[0])
    assert time.process_time() - started < 5


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_zip_is_never_unpacked_and_a_bomb_is_refused(tmp_path):
    path = zipped(
        tmp_path / "a.zip", {"../../2024-03-05.md": "Up.", "/tmp/2024-03-06.md": "Root.", "in.zip": "PK"}
    )
    assert [text for _, text in summary(read(path))] == ["Up.", "Root."]
    assert list(tmp_path.iterdir()) == [path]
    with pytest.raises(BadInputError, match="200 times"):
        read(zipped(path, {"2024-03-05.md": b" " * 30_000_000}))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(BadInputError, match="damaged or unfinished"):
        read(path)


def test_names_in_a_zip_from_chinese_windows(tmp_path):
    name = "我的日记/2024年3月5日.txt".encode("gbk")
    path = zipped(tmp_path / "a.zip", {"x" * len(name): "下雨了。"})
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert summary(read(path)) == [("2024-03-05T12:00", "下雨了。")]


@pytest.mark.parametrize(
    ("limit", "message"),
    [("LARGEST_TEXT_FILE", "larger than"), ("MOST_FILES", "files"), ("DEEPEST_FOLDER", "deep")],
)
def test_limits(saved, tmp_path, monkeypatch, limit, message):
    path = saved("a/b/2024-03-05.md", "Rain.")
    monkeypatch.setattr(import_files, limit, 1)
    with pytest.raises(BadInputError, match=message):
        read(path if limit == "LARGEST_TEXT_FILE" else tmp_path / "in")


def test_nothing_outside_the_source_is_read(saved, tmp_path):
    (tmp_path / "private.opus").write_text("OggS")
    path = saved("a.jsonl", '{"text": "a", "time": "2026-01-01", "recording": "../private.opus"}')
    (tmp_path / "in" / "2024-03-05.md").symlink_to(tmp_path / "private.opus")
    os.mkfifo(tmp_path / "in" / "2024-03-06.md")
    for found in (read(path), read(tmp_path / "in")):
        assert ([recording for _, recording in found.entries], found.attachments) == ([None], 1)


def test_a_jrnl_entry_with_an_impossible_time_does_not_join_the_one_above(saved):
    found = read(saved("a.txt", "[2024-03-05 09:00] One.\n\n[2024-03-06 25:61] Two.\n"))
    assert (len(found.entries), found.bad[0].place.line) == (1, 3)
