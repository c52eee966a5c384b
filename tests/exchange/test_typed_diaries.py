"""Diaries and notes as people type them: where each entry begins, and on which day."""

from datetime import date, timedelta

import pytest

from tests.exchange.importing import read, summary

FIFTH_TO_SEVENTH = [
    "2024年3月5日\n去公园。\n\n3.6\n下雨。\n\n3/7 晴\n上班。",
    "2024年3月\n5日 晴\n去公园。\n6日 雨\n在家。\n七日\n上班。",
    "2024年3月\n7日 晴。上班，很累。\n6日 雨\n5日 晴。去公园，很好。",
    "5 March 2024\nPark.\n\nWednesday 6th\nRain.\n\n7th\nWork.",
    "March 2024\n\n5th\nPark.\n\n6th. Rain all day.\n\n7th. Work, as usual.",
    "5 March 2024\nPark.\n\n6 March 2024: Nothing much happened today.\n\n7 March 2024\nWork.",
    "2024年3月5日去了公园，很开心。\n2024年3月6日是我的生日。\n2024年3月7日下雨了，在家。",
    "Day 1 - 5 March 2024\nPark.\n\nDay 2 - 6 March 2024\nRain.\n\nDay 3 - 7 March 2024\nWork.",
    "March 5, '24\nPark.\n\nLondon, 6 March 2024\nRain.\n\n7-8 Mar 24\nAway.",
    "日期：2024年3月5日\n天气：晴\n去公园。\n\n日期：2024年3月6日\n在家。\n\n📅 2024年3月7日\n上班。",
    "7 March 2024\nWork.\n\n6 March\nRain.\n\n5 March\nPark.",
    "- 2024-03-05 Park.\n- 2024-03-06 Rain.\n- 2024-03-07 Work.",
    "2024-03-05\u2028Park.\u20282024-03-06\u2028Rain.\f2024-03-07\nWork.",
]


def days(found):
    return [time[:10] for time, _ in summary(found)]


@pytest.mark.parametrize("text", FIFTH_TO_SEVENTH)
def test_headings_in_many_hands(saved, text):
    found = read(saved("diary.txt", text))
    assert (days(found), found.caveats) == (["2024-03-05", "2024-03-06", "2024-03-07"], [])


@pytest.mark.parametrize(
    ("within", "is_named"),
    [
        ("- 7 March dentist\n- 3 May holiday", True),
        ("2024-06-01 flight to Rome", True),
        ("Date: 5 April 2024", True),
        ("\n6 Marhc 2024", True),
        ("3/7", True),
        ("\n3.6 km", False),
        ("1984", False),
        ("\n2500", False),
        ("date, notes", False),
    ],
)
def test_what_only_looks_like_a_heading_stays_in_its_entry(saved, within, is_named):
    found = read(saved("diary.txt", f"5 March 2024\nNoted:\n{within}\n\n9 March\nRain."))
    assert summary(found) == [("2024-03-05T12:00", f"Noted:\n{within}"), ("2024-03-09T12:00", "Rain.")]
    assert bool(found.caveats) == is_named


def test_a_year_turns_over_a_long_gap_and_says_so(saved):
    found = read(saved("2023.txt", "11月20日\n冷。\n\n3月5日\n暖。\n\n4月1日\n雨。"))
    assert days(found) == ["2023-11-20", "2024-03-05", "2024-04-01"]
    assert str(found.caveats[0]).endswith("name none: 4.")


def test_years_of_days_under_their_months(saved):
    every = [date(2023, 1, 1) + timedelta(number) for number in range(800)]
    months = {it: f"{it.year}年{it.month}月\n" for it in every if it.day == 1}
    text = "".join(months.get(it, "") + f"{it.day}日 晴\n散步。\n" for it in every)
    assert summary(read(saved("a.txt", text))) == [(f"{it}T12:00", "晴\n散步。") for it in every]


@pytest.mark.parametrize("name", ["diary.md", "2024-03-05.md"])
def test_a_file_with_a_date_of_its_own_may_hold_many_days(saved, name):
    text = "---\ncreated: 2024-03-01\naudience: secret\n---\n" + "".join(
        f"# 2024-03-0{n}\nRain.\n" for n in "567"
    )
    found = read(saved(name, text))
    assert days(found) == ["2024-03-05", "2024-03-06", "2024-03-07"]
    assert {said.audience for said, _ in found.entries} == {"secret"}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("2024-03-05 Trip.md", "Booked.\n- 2024-06-01 out\n- 2024-06-09 back", "Booked."),
        ("2024-03-05.txt", "Walked.\n[2023-01-01 10:00] a quoted chat", "Walked."),
        ("2024-03-05.md", "Rain.\n## 2024-03-09\nPlans.", "2024-03-09"),
        ("2024-03-05.md", "---\nWoke: late\nand it was good\n---\nMore.", "it was good"),
        ("2024-03-05.md", "---\nsummary: Got engaged\n---\n", "Got engaged"),
        ("a.md", "---\ndate: [[2024-03-05]]\n---\nRain.", "Rain."),
        ("2024/03-March/05.md", "Rain.", "Rain."),
        ("2024-03-05/note.md", "Rain.", "Rain."),
    ],
)
def test_a_note_stays_whole_on_its_day(saved, tmp_path, name, text, words):
    saved(name, text)
    saved("pages/Book.md", "Notes\n2019-05-01 bought it\nMay 5 people read it")
    [(time, kept)] = summary(read(tmp_path / "in"))
    assert (time[:10], words in kept) == ("2024-03-05", True)


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ("2*3*4 and ==five==", "2*3*4 and five"),
        ("**重要：**明天 ^a1b2c3", "重要：明天"),
        ("| a | [[b|c]] |\n|---|:-:|\n| 1 | 2 |", "a, c\n1, 2"),
        ("> [!note] At #[[the sea]]\n> now:: sad", "At the sea\nnow: sad"),
        (">" * 300 + " deep", ">" * 300 + " deep"),
    ],
)
def test_markup_goes_and_words_stay(saved, markdown, plain):
    assert summary(read(saved("2024-03-05.md", markdown)))[0][1] == plain
