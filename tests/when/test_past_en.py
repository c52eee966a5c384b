from datetime import date

import pytest

from daystone.locales.en.when.past import find

TODAY = date(2025, 10, 15)  # A Wednesday.

# phrase: first day, then the last if it differs.
PHRASES = {
    "today": "2025-10-15",
    "the day before yesterday": "2025-10-13",
    "on wednesday": "2025-10-15",
    "on thursday": "2025-10-09",
    "on sat": "2025-10-11",
    "last monday": "2025-10-06",
    "this past monday": "2025-10-13",
    "the friday before last": "2025-10-03",
    "three sundays ago": "2025-09-28",
    "tuesday last week": "2025-10-07",
    "on the friday last week": "2025-10-10",
    "last week on thursday": "2025-10-09",
    "last week, fri": "2025-10-10",
    "monday two weeks ago": "2025-09-29",
    "at the weekend": "2025-10-11 2025-10-12",
    "the weekend before last": "2025-10-04 2025-10-05",
    "this week": "2025-10-13 2025-10-19",
    "the week before last": "2025-09-29 2025-10-05",
    "last month": "2025-09-01 2025-09-30",
    "last quarter": "2025-07-01 2025-09-30",
    "this year": "2025-01-01 2025-12-31",
    "in may": "2025-05-01 2025-05-31",
    "back in november": "2024-11-01 2024-11-30",
    "last october": "2024-10-01 2024-10-31",
    "in may of 2024": "2024-05-01 2024-05-31",
    "in the month of june": "2025-06-01 2025-06-30",
    "two years ago in march": "2023-03-01 2023-03-31",
    "june of 96": "1996-06-01 1996-06-30",
    "dec '98": "1998-12-01 1998-12-31",
    "may twenty twenty four": "2024-05-01 2024-05-31",
    "in nineteen oh five": "1905-01-01 1905-12-31",
    "in two thousand and nine": "2009-01-01 2009-12-31",
    "in 1665": "1665-01-01 1665-12-31",
    "in the 1660s": "1660-01-01 1669-12-31",
    "in the eighties": "1980-01-01 1989-12-31",
    "in the early 1990's": "1990-01-01 1992-12-31",
    "last summer": "2025-06-01 2025-08-31",
    "in the winter of 2023": "2023-12-01 2024-02-29",
    "this autumn": "2025-09-01 2025-11-30",
    "spring last year": "2024-03-01 2024-05-31",
    "q2 2022": "2022-04-01 2022-06-30",
    "2021 the third quarter": "2021-07-01 2021-09-30",
    "the fourth quarter of last year": "2024-10-01 2024-12-31",
    "the second half of 2020": "2020-07-01 2020-12-31",
    "on the 20th": "2025-09-20",
    "on the 3rd of last month": "2025-09-03",
    "on march the twenty-first": "2025-03-21",
    "on the second of september 1666": "1666-09-02",
    "on sunday, 2 september 1666": "1666-09-02",
    "on friday the 13th": "2025-06-13",
    "on february 29": "2024-02-29",
    "nov. 7th, 2021": "2021-11-07",
    "7nov2021": "2021-11-07",
    "7-nov-21": "2021-11-07",
    "nov/7/2021": "2021-11-07",
    "2021-11-07": "2021-11-07",
    "20211107": "2021-11-07",
    "11/7/21": "2021-11-07",
    "23.11.1981": "1981-11-23",
    "on 3/4": "2025-03-04",
    "6/2019": "2019-06-01 2019-06-30",
    "the second sunday of march 2024": "2024-03-10",
    "the last friday in august": "2025-08-29",
    "the last weekend of june": "2025-06-28 2025-06-29",
    "the last day of february 2024": "2024-02-29",
    "the first week of september": "2025-09-01 2025-09-07",
    "the last week of last month": "2025-09-22 2025-09-28",
    "the last three days of 2024": "2024-12-29 2024-12-31",
    "the week of july 4th": "2025-06-30 2025-07-06",
    "in early may": "2025-05-01 2025-05-10",
    "in mid-june 2020": "2020-06-11 2020-06-20",
    "at the end of last year": "2024-10-01 2024-12-31",
    "earlier this week": "2025-10-13 2025-10-15",
    "a couple of days ago": "2025-10-13",
    "a few days ago": "2025-10-09 2025-10-13",
    "a fortnight ago": "2025-10-01",
    "a week ago yesterday": "2025-10-07",
    "half a year ago": "2025-04-15",
    "about a year and a half ago": "2024-04-15",
    "two years and three months ago": "2023-07-15",
    "a hundred days ago": "2025-07-07",
    "a year ago today": "2024-10-15",
    "exactly one year ago": "2024-10-15",
    "this time last year": "2024-10-15",
    "on this day last year": "2024-10-15",
    "on this day in 2019": "2019-10-15",
    "today three years ago": "2022-10-15",
    "this week last year": "2024-10-14 2024-10-20",
    "in the past 3 days": "2025-10-13 2025-10-15",
    "over the last week": "2025-10-09 2025-10-15",
    "in the last week of may": "2025-05-26 2025-06-01",
    "the past two months": "2025-08-16 2025-10-15",
    "year to date": "2025-01-01 2025-10-15",
    "since monday": "2025-10-13 2025-10-15",
    "from march to may": "2025-03-01 2025-05-31",
    "from november to february 2024": "2023-11-01 2024-02-29",
    "between 2019 and 2021": "2019-01-01 2021-12-31",
    "2015-2017": "2015-01-01 2017-12-31",
    "from december 28 to january 3": "2024-12-28 2025-01-03",
    "nov 19-20": "2024-11-19 2024-11-20",
    "the third day of chinese new year": "2025-01-31",
    "may 4-6": "2025-05-04 2025-05-06",
    "from june 4 to 9, 2020": "2020-06-04 2020-06-09",
    "between 4-9 june 2020": "2020-06-04 2020-06-09",
    "from the 3rd to the 9th of last month": "2025-09-03 2025-09-09",
    "from monday to friday last week": "2025-10-06 2025-10-10",
    "last year from june to august": "2024-06-01 2024-08-31",
    "2020-01-05 - 2020-02-06": "2020-01-05 2020-02-06",
    "at christmas": "2024-12-25",
    "last year at christmas": "2024-12-25",
    "christmas last year": "2024-12-25",
    "last year's thanksgiving": "2024-11-28",
    "on new year's eve 1999": "1999-12-31",
    "the day after christmas": "2024-12-26",
    "the week before easter": "2025-04-13 2025-04-19",
    "the monday after mother's day": "2025-05-12",
    "over memorial day weekend": "2025-05-24 2025-05-26",
    "thanksgiving weekend 2023": "2023-11-23 2023-11-26",
    "good friday 2024": "2024-03-29",
    "during hanukkah": "2024-12-26 2025-01-02",
    "passover 2024": "2024-04-23 2024-04-29",
    "eid al-fitr 2024": "2024-04-10",
    "diwali last year": "2024-10-31",
    "on chinese new year's eve": "2025-01-28",
    "the mid-autumn festival": "2025-10-06",
    "tomorrow": "2025-10-16",
    "next week": "2025-10-20 2025-10-26",
    "next friday": "2025-10-24",
    "three days from now": "2025-10-18",
}


def only(text, today=TODAY):
    (when,) = find(text, today)
    return when


@pytest.mark.parametrize(("phrase", "expected"), PHRASES.items())
def test_a_phrase_is_found_whole_with_its_days(phrase, expected):
    text = f"what did i do {phrase}?"
    when = only(text)
    days = expected.split()
    assert (text[when.start : when.end], str(when.days.first), str(when.days.last)) == (
        phrase,
        days[0],
        days[-1],
    )


@pytest.mark.parametrize(
    "text",
    [
        "may i ask something",
        "this may be the best one",
        "we march to the hill",
        "on the sun deck i sat down",
        "a spring roll",
        "in spring rolls there is cabbage",
        "don't fall over",
        "on the second lesson",
        "i came second",
        "one day i will",
        "april said hello",
        "lunch with june",
        "paid in 2000 dollars",
        "room 1999",
        "over 2000 came",
        "add 1/2 cup",
        "we won 3-1",
        "version 3.11.2.1",
        "call 555-12-2019-4",
        "she is in her thirties",
        "when was the last time i swam",
        "i swim every monday",
        "good morning",
        "on 31 february",
        "on february 30 2020",
        "2021-13-45",
        "in year 0",
        "diwali 1950",
        "99999 years ago",
    ],
)
def test_other_words_are_not_times(text):
    assert find(text, TODAY) == []


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("yesterday i booked the trip for next month", ["yesterday", "for next month"]),
        ("last year april said no", ["last year"]),
        ("in march two friends came", ["in march"]),
        ("i ran 5 last month", ["last month"]),
        ("i sat last week in the sun", ["last week"]),
        ("on may 5 at 10:30 we left", ["on may 5"]),
        ("what was in yesterday's entry", ["in yesterday's"]),
        ("how was march", ["march"]),
        ("monday, tuesday", ["monday", "tuesday"]),
    ],
)
def test_spans_hold_the_time_and_nothing_else(text, phrases):
    assert [text[when.start : when.end] for when in find(text, TODAY)] == phrases


@pytest.mark.parametrize(
    ("phrase", "field", "value"),
    [
        ("last week", "grain", "week"),
        ("in may", "grain", "month"),
        ("last summer", "grain", "span"),
        ("a year ago", "approximate", True),
        ("this day last year", "approximate", True),
        ("two weeks ago", "approximate", False),
        ("recently", "approximate", True),
        ("last night", "hours", (18, 28)),
        ("on monday morning", "hours", (4, 12)),
        ("on this day", "every_year", True),
        ("on this day last year", "every_year", False),
        ("at christmas", "year_open", True),
        ("last christmas", "year_open", False),
        ("christmas 2020", "festival", True),
        ("december 25", "festival", False),
    ],
)
def test_what_else_a_phrase_says(phrase, field, value):
    assert getattr(only(phrase), field) == value


@pytest.mark.parametrize(
    ("phrase", "today", "first"),
    [
        ("a year ago", "2024-02-29", "2023-02-28"),
        ("on this day", "2025-10-15", "2024-10-15"),
        ("this winter", "2025-01-20", "2024-12-01"),
        ("last winter", "2025-01-20", "2023-12-01"),
        ("this weekend", "2025-10-13", "2025-10-11"),
        ("this christmas", "2025-01-03", "2024-12-25"),
        ("last christmas", "2024-12-25", "2023-12-25"),
        ("on the 31st", "2025-03-05", "2025-01-31"),
    ],
)
def test_the_edges_of_the_calendar(phrase, today, first):
    assert str(only(phrase, date.fromisoformat(today)).days.first) == first
