"""Each program's export, in small files written after its shape."""

import json
import zipfile

import pytest

from daystone.diary.entry import Marks
from tests.exchange.importing import read, summary

DAY_ONE = {
    "metadata": {"version": "1.0"},
    "entries": [
        {
            "uuid": "A1",
            "creationDate": "2024-03-04T17:30:00Z",
            "timeZone": "Asia/Shanghai",
            "text": "# 搬家\n\n终于\\(真的\\)搬**完**了\\.\n![](dayone-moment://X)",
            "tags": ["home"],
            "starred": True,
            "photos": [{}],
        },
        {"creationDate": "1965-07-01T23:30:00-05:00", "richText": '{"contents": [{"text": "2 * 3 * 4"}]}'},
    ],
}
SAMPLES = {
    "day one.json": (
        json.dumps(DAY_ONE, ensure_ascii=False, indent=2),
        [("1965-07-01T23:30", "2 * 3 * 4"), ("2024-03-05T01:30", "搬家\n\n终于(真的)搬完了.")],
    ),
    "day one.txt": (
        "\tDate:\tMarch 5, 2024 at 9:30:00 PM EST\n\tWeather:\t4°C Rain\n\nRain\\.\nDate: with Sam\n\n\n"
        "\t日期:\t2024年3月7日 GMT+8 下午3:00:00\n\n下雨了，没有出门。\n",
        [("2024-03-05T21:30", "Rain.\nDate: with Sam"), ("2024-03-07T15:00", "下雨了，没有出门。")],
    ),
    "jrnl.txt": (
        "[2024-03-05 09:30:00 PM] Rain. *\n[1] a footnote\n\n[06.03.2024 08:00] 早上去了菜市场。 @errands\n",
        [("2024-03-05T21:30", "Rain.\n[1] a footnote"), ("2024-03-06T08:00", "早上去了菜市场。 @errands")],
    ),
    "jrnl.json": (
        '{"tags": {}, "entries": [{"title": "下雨了。", "body": "在家看书。\\n", "date": "2024-03-05", "time": "00:10"}]}',
        [("2024-03-05T00:10", "下雨了。\n在家看书。")],
    ),
    "journey.json": (
        '{"id": "j", "date_journal": 1709674200000, "timezone": "Asia/Tokyo", "type": "html", "sentiment": 0.75,'
        ' "text": "<p>Tom &amp; I</p><p>去了<b>海边</b>散步</p>", "photos": ["a.jpg"], "tags": []}',
        [("2024-03-06T06:30", "Tom & I\n去了海边散步")],
    ),
    "daylio.csv": (
        "full_date,date,weekday,time,mood,activities,note_title,note\n"
        '2024-03-06,March 6,Wednesday,12:05 AM,开心,"散步 | 看电影","",""\n'
        '2024-03-05,March 5,Tuesday,20:15,meh,chess,"Long day","a <b or c> d<br>I <3 <b>tea</b>"\n',
        [
            ("2024-03-05T20:15", "Long day\na <b or c> d\nI <3 tea\nchess"),
            ("2024-03-06T00:05", "心情：开心。\n散步, 看电影"),
        ],
    ),
    "apple.html": (
        "<!DOCTYPE html><html><head><style>p {}</style></head><body><div class='pageHeader'>Tuesday, March 5, 2024"
        "</div><div class='gridItem assetType_photo'><img src='a'></div><div class='title'>雨天的下午</div>"
        "<p>Stayed\nin.</p></body></html>",
        [("2024-03-05T12:00", "雨天的下午\nStayed in.")],
    ),
    "flomo.html": (
        '<div class="memo"><div class="time">2024-03-06 08:00:00</div><div class="content"><p>#读书/小说</p>'
        '<p>读完了这本书。</p></div><div class="memo"><div class="time">2024-03-05 09:00:00</div>'
        '<div class="content"><ul><li>one</li><li>two</li></ul></div></div>',
        [("2024-03-05T09:00", "one\ntwo"), ("2024-03-06T08:00", "读完了这本书。")],
    ),
    "2024-03-05.md": (
        "---\ntags: [daily]\nmood: 7/10\n---\n# Tuesday, 5 March 2024\n\nSaw [[People/Nora|Nora]] ![[a.png]]\n"
        "- [ ] 给妈妈打电话\n- [x] Post\n  id:: 65e7\n\n```dataview\nLIST\n```\n#rain\n",
        [("2024-03-05T12:00", "Saw Nora\n\n待办：给妈妈打电话\nPost")],
    ),
    "2024_03_05.org": (
        "#+TITLE: 2024-03-05\n#+STARTUP: overview\n* 下午去了[[https://example.org][图书馆]]\n  :PROPERTIES:\n  :ID: 1\n  :END:\n** Quiet.\n",
        [("2024-03-05T12:00", "下午去了图书馆\nQuiet.")],
    ),
    "typed.txt": (
        "2024年3月5日 星期二 晴\n今天去了公园。\n2019年5月1日，我们第一次来这里。\n\n3月6日\n下雨。\n\n"
        "Thursday 7th March 2024, 9pm\n5 March 2024 was better.\n\n2024/3/8\n------\nHome.\n",
        [
            ("2024-03-05T12:00", "晴\n今天去了公园。\n2019年5月1日，我们第一次来这里。"),
            ("2024-03-06T12:00", "下雨。"),
            ("2024-03-07T21:00", "5 March 2024 was better."),
            ("2024-03-08T12:00", "Home."),
        ],
    ),
    "sheet.csv": (
        'Date,Entry\n25/03/2024,"Rain; then ""sun"",\nat last."\n05/04/2024,今天去了公园，很开心。\n',
        [("2024-03-25T12:00", 'Rain; then "sun",\nat last.'), ("2024-04-05T12:00", "今天去了公园，很开心。")],
    ),
    "own.jsonl": (
        '{"id": 7, "time": "1912-06-25T01:00:00", "text": "雨，傍午霁。", "other": 1}\n\n'
        '{"time": "2026-03-02", "text": "Rain.", "audience": "secret"}\n',
        [("1912-06-25T01:00", "雨，傍午霁。"), ("2026-03-02T12:00", "Rain.")],
    ),
}
SAVINGS = {
    "clean": lambda text: text.encode(),
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "GBK": lambda text: text.encode("gbk"),
    "padded": lambda text: f"\n\n{text.rstrip()}".encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_however_it_was_saved(saved, name, saving):
    text, entries = SAMPLES[name]
    assert summary(read(saved(name, SAVINGS[saving](text)))) == entries


def test_all_of_them_in_one_folder_or_zip(saved, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        extras = {"README.md": "No date.", "photos/a.jpg": "\xff", ".obsidian/2020-01-01.md": "Not mine."}
        for name, text in ({name: text for name, (text, _) in SAMPLES.items()} | extras).items():
            archive.write(saved(name, text), f"export/{name}")
    for found in (read(tmp_path / "in"), read(tmp_path / "all.zip")):
        assert sorted(summary(found)) == sorted(entry for _, entries in SAMPLES.values() for entry in entries)
        assert found.attachments == 4
        assert any("README.md" in str(caveat) for caveat in found.caveats)


@pytest.mark.parametrize(
    ("name", "index", "marks"),
    [
        ("day one.json", 1, Marks(("home",), True, original=DAY_ONE["entries"][0]["text"])),
        ("jrnl.txt", 0, Marks(starred=True)),
        ("jrnl.txt", 1, Marks(("errands",))),
        ("daylio.csv", 1, Marks(("散步", "看电影"), mood="开心", mood_score=8)),
        ("journey.json", 0, Marks(mood_score=3, original="<p>Tom &amp; I</p><p>去了<b>海边</b>散步</p>")),
        ("2024-03-05.md", 0, Marks(("daily", "rain"), False, "7/10", 7, SAMPLES["2024-03-05.md"][0].strip())),
    ],
)
def test_tags_stars_moods_and_the_original_are_kept(saved, name, index, marks):
    assert read(saved(name, SAMPLES[name][0])).entries[index][0].marks == marks


def test_an_entry_keeps_its_own_zone_and_calendar_date(saved):
    said, _ = read(saved("a.json", SAMPLES["day one.json"][0])).entries[1]
    assert (said.moment.zone, said.moment.offset_seconds, str(said.day)) == (
        "Asia/Shanghai",
        8 * 3600,
        "2024-03-05",
    )


@pytest.mark.parametrize(
    "text",
    [
        "DATE;TEXT\n2024-03-05;Rain, then sun.\n",
        "sep=;\nMy diary;\n;\n date ; Notes \n\n2024-03-05;Rain, then sun.\n;\n",
        "内容\t日期\nRain, then sun.\t2024年3月5日\n",
        "Datum,Eintrag\n5.3.2024,Rain, then sun.\n",
        "年,月,日,内容\n2024,3,5,Rain, then sun.\n",
        "year,date,note\n2024,3月5日,Rain, then sun.\n",
        "date,text,,\n2024-03-05,Rain, then sun.\0\n",
        '2024/3/5,"Rain, then sun."\n',
    ],
)
def test_spreadsheets_as_people_save_them(saved, text):
    assert summary(read(saved("a.csv", text))) == [("2024-03-05T12:00", "Rain, then sun.")]


@pytest.mark.parametrize(
    ("name", "time", "title"),
    [
        ("2024/03/05.txt", "2024-03-05T12:00", ""),
        ("2024年/3月5日.txt", "2024-03-05T12:00", ""),
        ("Mar 5th, 2024.md", "2024-03-05T12:00", ""),
        ("20240305_213000.md", "2024-03-05T21:30", ""),
        ("Leeds 2024.03.05.md", "2024-03-05T12:00", "Leeds\n"),
    ],
)
def test_notes_are_dated_by_their_names(saved, tmp_path, name, time, title):
    saved(name, "Rain.")
    assert summary(read(tmp_path / "in")) == [(time, f"{title}Rain.")]


def test_a_spreadsheet_without_known_names(saved):
    found = read(saved("a.csv", "2024-03-05,21:30,Park, then home\n2024-03-06,08:00,Rain\n"))
    assert summary(found) == [("2024-03-05T21:30", "Park, then home"), ("2024-03-06T08:00", "Rain")]
    assert "taken for a header" in str(read(saved("a.csv", "5 Marhc,Park\n2024-03-06,Rain\n")).caveats[0])


def test_day_ones_text_with_any_zone_and_a_quoted_date(saved):
    text = (
        "\tDate:\tMarch 5, 2024 at 9:30:00 PM Pacific Standard Time\n\nHe wrote:\nDate: 1 May 2020\n\n"
        "\t日期:\t2024年3月7日 中国标准时间 下午3:00:00\n\n下雨。\n"
    )
    assert summary(read(saved("a.txt", text))) == [
        ("2024-03-05T21:30", "He wrote:\nDate: 1 May 2020"),
        ("2024-03-07T15:00", "下雨。"),
    ]


def test_an_unknown_zone_is_named(saved):
    found = read(saved("a.json", SAMPLES["day one.json"][0].replace("Asia/Shanghai", "Asia/Peking")))
    assert "Asia/Peking" in str(found.caveats[0])


def test_jrnl_without_brackets_or_with_odd_spaces(saved):
    for text in ("2013-06-10 15:40 Life is good. *\n", "[2013-06-10 15:40]\xa0Life is good. *\n"):
        [(said, _)] = read(saved("a.txt", text)).entries
        assert (said.text, said.marks.starred) == ("Life is good.", True)


def test_entries_on_one_line_each_and_over_a_new_year(saved):
    text = "My diary\n2023\nDec 30: Snow, and lots of it.\nDec 31 - A party at Nora's, until two.\nJan 1: Slept, mostly.\n"
    found = read(saved("a.txt", text))
    assert [(time[:10], words[:5]) for time, words in summary(found)] == [
        ("2023-12-30", "Snow,"),
        ("2023-12-31", "A par"),
        ("2024-01-01", "Slept"),
    ]
    assert "before line 3" in str(found.caveats[0])


def test_journey_times_in_seconds_are_not_taken_for_1970(saved):
    found = read(saved("a.json", SAMPLES["journey.json"][0].replace("1709674200000", "1709674200")))
    assert not found.entries
    assert "milliseconds" in str(found.bad[0])


def test_a_journal_that_was_saved_with_a_terminals_colours(saved):
    found = read(saved("a.txt", "\x1b[32m[2024-03-05 09:00]\x1b[0m Rain.\n\n[2024-03-06 09:00] Sun.\n"))
    assert [text for _, text in summary(found)] == ["Rain.", "Sun."]


def test_numbers_as_other_programs_write_them(saved):
    lines = (f'{{"time": "2024-03-05", "text": "Rain.", "mood_score": {it}}}\n' for it in ("7.0", '"7"'))
    assert [said.marks.mood_score for said, _ in read(saved("a.jsonl", "".join(lines))).entries] == [7, 7]
