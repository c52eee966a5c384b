from datetime import date

import pytest

from daystone.base.days import Days


def day(*parts):
    return Days(date(*parts), date(*parts))


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What did I do a year ago?", "A year ago today, on 31 December 2025, you said: “Made dumplings.”"),
        ("一年前的今天我做了什麼", "一年前的今天，2025年12月31日，你说：“Made dumplings.”"),
    ],
)
def test_a_year_ago_is_that_day_in_the_owners_words_and_the_askers_language(owner, question, reply):
    owner.wrote("2025-12-30T21:00", "The day before.")
    entry = owner.wrote("2025-12-31T21:00", "Made dumplings.")
    answer = owner.says(question)
    assert (answer.text, answer.sources, answer.days) == (reply, [entry], day(2025, 12, 31))


def test_an_empty_day_months_ago_gives_the_nearest_and_says_how_far_off(owner):
    owner.wrote("2026-06-25", "Too early.")
    entry = owner.wrote("2026-07-03", "Swam.")
    answer = owner.says("What did I do six months ago?")
    assert (answer.sources, answer.days) == ([entry], day(2026, 6, 30))
    assert "3 days later. On Friday 3 July you said" in answer.text


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What did I do a year ago?", "within a week"),
        ("What did I do in May?", "You made no entries in May 2026."),
        ("What did I do on 2 June?", "You made no entries on Tuesday 2 June."),
        ("五月份我做了什么", "2026年5月，你没有记日记。"),
        ("What did I do tomorrow?", "still to come"),
    ],
)
def test_an_empty_period_is_called_empty(owner, question, reply):
    for time in ("2025-12-23", "2025-05-10", "2026-06-01"):
        owner.wrote(time, "Something else.")
    answer = owner.says(question)
    assert reply in answer.text
    assert answer.sources == []


def test_a_year_before_the_29th_of_february_is_the_28th(owner):
    entry = owner.wrote("2027-02-28", "Snow.")
    assert owner.says("What did I do a year ago?", now="2028-02-29T12:00").sources == [entry]


def test_on_this_day_walks_every_earlier_year(owner):
    entries = [owner.wrote(f"{year}-12-31T12:00", f"The end of {year}.") for year in (2026, 2025, 2019, 1969)]
    owner.wrote("2024-12-30", "Not this day.")
    assert owner.says("What happened on this day?").sources == entries[1:]


def test_in_the_small_hours_today_is_still_the_evening_before(owner):
    entry = owner.wrote("2026-12-31T01:30", "Could not sleep.")
    assert owner.says("What did I do today?", now="2026-12-31T02:00").sources == [entry]
    assert owner.says("What did I do yesterday?", now="2026-12-31T12:00").sources == [entry]


@pytest.mark.parametrize("text", ["Yesterday I went to the dentist.", "昨天去看了牙医。"])
def test_an_entry_about_yesterday_is_found_under_yesterday_too(owner, text):
    entry = owner.wrote("2026-03-10T20:00", text)
    answer = owner.says("What did I do on 9 March?")
    assert answer.sources == [entry]
    assert answer.text.startswith("On Tuesday 10 March you looked back on it")


def test_a_plan_for_monday_is_not_filed_under_the_monday_before(owner):
    owner.wrote("2026-03-10T20:00", "On Monday I will go to the dentist.")
    assert owner.says("What did I do on 9 March?").sources == []


def test_a_part_of_the_day_picks_entries_made_in_it_or_about_it(owner):
    early = owner.wrote("2026-12-30T08:00", "Porridge.")
    owner.wrote("2026-12-30T15:00", "Tea.")
    late = owner.wrote("2026-12-30T22:00", "This morning I ran.")
    assert owner.says("What did I do yesterday morning?").sources == [early, late]


def test_a_secret_is_never_spoken_counted_or_recapped(owner):
    saved = owner.says("I bought Sam a ring. Keep that secret.", now="2026-12-30T20:00")
    assert saved.saved.audience == "secret"
    for text in (
        "Play the recording",
        "What did I do yesterday?",
        "How many times did I buy a ring?",
        "Weekly recap",
        "Read my last entry",
    ):
        answer = owner.says(text)
        assert answer.sources == []
        assert "Sam" not in answer.text


def test_markup_in_an_entry_is_not_read_out(owner):
    owner.wrote("2026-12-30", "# Trip\n**Saw** the sign")
    assert owner.says("Read me yesterday").text == "Yesterday you said: “Trip. Saw the sign.”"


@pytest.mark.parametrize("text", ["The party is on Saturday, I bought balloons.", "周六办生日会。"])
def test_a_coming_saturday_is_not_filed_under_the_last(owner, text):
    owner.wrote("2026-12-11", text)
    assert owner.says("What did I do on December 5th?").sources == []


@pytest.mark.parametrize(
    "question",
    ["What did I do in March and May?", "What did I do on 2 March and 4 May?", "三月和五月我做了什么"],
)
def test_times_named_side_by_side_are_each_told(owner, question):
    march, _, may = (owner.wrote(day, f"Day {day}.") for day in ("2026-03-02", "2026-04-03", "2026-05-04"))
    assert owner.says(question).sources == [march, may]


def test_an_empty_festival_is_called_empty_and_its_eve_is_offered(owner):
    eve = owner.wrote("2026-02-16T20:00", "包饺子。")
    assert owner.says("春节我做了什么").sources == []
    assert owner.says("好").sources == [eve]


def test_an_empty_part_of_the_day_is_said_to_be_so(owner):
    owner.wrote("2026-12-30T09:00", "Porridge.")
    assert owner.says("What did I do last night?").text.startswith("Nothing is marked")
