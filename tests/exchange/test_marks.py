"""What a source marks as secret in its words, as a comment or as deleted; and the facts in an export."""

import json
from datetime import date

import pytest

from daystone.diary.entry import Scope
from daystone.exchange.exporting import Export
from daystone.text.language import languages
from tests.exchange.importing import imported, read, summary

WORDS = "The safe code is 4821."
NOTE = "2024-03-05.md"


def lines(*records):
    return "a.jsonl", "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(
            (NOTE, f"{it}\n{WORDS}")
            for it in ("# PRIVATE", "# 私密", "**Secret**", "【保密】", "# 🔒 私密日記")
        ),
        *((NOTE, f"Rain.\n\n{it}\n{WORDS}") for it in ("## Secret", "## Private notes", "> [!secret]")),
        *((NOTE, f"{it} {WORDS}") for it in ("Keep this secret.", "这条保密。", "Private:", "%%private%%")),
        *(
            (NOTE, f"{WORDS} {it}")
            for it in ("Keep this secret, please.", "这条保密", "(Don't tell anyone.)")
        ),
        (NOTE, f"# 2024-03-05 (private)\n{WORDS}"),
        (NOTE, f"# Tuesday\nKeep this private. {WORDS}"),
        (NOTE, f"---\ntitle: Private\n---\nA private matter. {WORDS}"),
        (NOTE, f"---\naudience: family\nweather: rain\n---\n{WORDS} Keep this secret.\n"),
        ("2024-03-05 Secret.md", f"No secret. {WORDS}"),
        ("2024-03-05.org", f"* Private\n{WORDS}"),
        ("a.md", f"# Private\n\n## 2024-03-05\n{WORDS}"),
        ("a.csv", f"date,title,text\n2024-03-05,保密,{WORDS}"),
        lines({"time": "2024-03-05", "title": "Secret", "text": WORDS}),
        lines({"time": "2024-03-05", "text": f"{WORDS} Keep this secret."}),
    ],
)
def test_a_heading_or_an_instruction_makes_it_secret_and_is_reported(saved, name, text):
    found = read(saved(name, text))
    [(said, _)] = found.entries
    assert (said.audience, WORDS in said.text, len(found.unclear_audiences)) == ("secret", True, 1)


@pytest.mark.parametrize(
    "text",
    [
        "# Secret Santa\nI drew Tom.",
        "# Private Ryan\nA long film.",
        "Ann is moving. She asked me to keep this secret.",
        'Ann is moving. She said, "Keep this secret."',
        "This is a private road. We turned back.",
        "private:: false\nRain.",
        "# 秘密花园\n看完了。",
        "保密协议签好了。",
        "小王要搬家。她说，别告诉别人。",
        "小王要搬家。她让我保密。",
    ],
)
def test_ordinary_words_hide_nothing(saved, text):
    assert [said.audience for said, _ in read(saved(NOTE, text)).entries] == ["owner"]


def test_a_private_section_of_a_diary_holds_for_its_days_only(saved):
    text = "# Work\n## 2024-03-04\nA.\n# Private\n## 2024-03-05\nB.\n"
    text += "## 2024-03-06\nC.\n# Home\n## 2024-03-07\nD."
    audiences = [said.audience for said, _ in read(saved("diary.md", text)).entries]
    assert audiences[1:] == ["secret", "secret", "owner"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Rain %%call Ann%% all day.", "Rain all day."),
        ("下雨。\n\n%%\n草稿\n\n- 第二段\n\n%%\n\n天晴。", "下雨。\n\n天晴。"),
        ("Typed `%%a%%` and 100%% of 50%% more.", "Typed %%a%% and 100%% of 50%% more."),
        ("Never %% closed.", "Never %% closed."),
    ],
)
def test_a_comment_is_only_in_the_original(saved, written, text):
    [(said, _)] = read(saved(NOTE, written)).entries
    assert (said.text, said.marks.original or said.text) == (text, written)


def test_a_tag_in_a_comment_still_hides(saved):
    assert read(saved(NOTE, f"{WORDS} %% #private %%")).secrets == 1


@pytest.mark.parametrize(
    ("name", "yes", "no"),
    [
        ("deleted", True, False),
        ("isTrashed", 1, 0),
        ("deleted_at", "2024-04-01T10:00:00Z", ""),
        ("status", "deleted", "active"),
        ("已删除", "是", "否"),
    ],
)
def test_a_deleted_record_is_named_and_left_out(saved, name, yes, no):
    both = (("Gone.", yes), ("Kept.", no))
    saved(*lines(*({"time": "2024-03-05", "text": text, name: mark} for text, mark in both)))
    saved("a.csv", f"date,{name},text\n" + "".join(f"2024-03-05,{mark},{text}\n" for text, mark in both))
    saved("a.json", json.dumps([{"creationDate": "2024-03-05", "text": it, name: mark} for it, mark in both]))
    found = read(saved(NOTE, f"---\n{name}: {yes}\n---\nGone.").parent)
    assert [text for _, text in summary(found)] == ["Kept."] * 3
    assert [caveat.values["count"] for caveat in found.caveats if caveat.name == "deleted"] == [4]


@pytest.mark.parametrize(
    ("members", "time", "text"),
    [
        ({"date": "2024-03-05", "text": "Rain."}, "12:00", "Rain."),
        ({"date": "2024-03-05T07:15", "text": "Rain."}, "07:15", "Rain."),
        ({"date": "2024-03-05", "time": "21:30", "title": "Leeds", "text": "Rain."}, "21:30", "Leeds\nRain."),
        ({"日期": "2024年3月5日", "标题": "杭州", "内容": "下雨。"}, "12:00", "杭州\n下雨。"),
    ],
)
def test_json_lines_may_have_a_date_and_a_title(saved, members, time, text):
    found = read(saved(*lines(members)))
    assert (summary(found), found.caveats) == ([(f"2024-03-05T{time}", text)], [])


def test_a_date_that_may_be_two_days_is_refused(saved):
    found = read(saved(*lines({"date": "05/03/2024", "text": "Rain."})))
    assert (found.entries, len(found.bad)) == ([], 1)


def test_an_entry_that_came_in_without_its_title_is_not_added_again(saved, diary, vault):
    record = {"time": "2024-03-05", "text": "Rain."}
    assert imported(diary, vault, saved(*lines(record))) == 1
    assert imported(diary, vault, saved(*lines(record | {"title": "Leeds"}))) == 0
    assert diary.entries.count(Scope.on_screen()) == 1


def test_a_folder_holds_the_standing_facts_and_they_do_not_come_back_as_entries(diary, tmp_path):
    standing = ["My locker code is 4821", "2024年3月5日是结婚纪念日", "5 March 2024 is the day we moved"]
    for text in ("My locker code is 1234", *standing):
        diary.facts.add(text, languages()["zh" if "日" in text else "en"], date(2026, 5, 1))
    assert Export(diary, Scope.without_secrets()).write(tmp_path / "out", "markdown").facts == 3
    written = (tmp_path / "out/facts.md").read_text()
    assert all(text in written for text in standing)
    assert "1234" not in written
    for path in (tmp_path / "out", tmp_path / "out/facts.md"):
        found = read(path)
        assert (found.entries, found.bad, [caveat.name for caveat in found.caveats]) == ([], [], ["facts"])
