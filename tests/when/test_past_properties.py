from datetime import date, timedelta

import cn2an
import holidays
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from daystone.base.days import Days
from daystone.locales.en.when import past as english
from daystone.locales.zh.when import past as mandarin
from daystone.when.chinese_calendar import solar_term

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

TODAY = date(2025, 10, 15)
NUMBERS = "0|00|1|5|13|29|31|99|1666|2020|9999|99999999|-|/|.|,|'"
ENGLISH_WORDS = (
    "the|of|in|on|last|this|next|past|ago|from|to|since|between|and|before|after|first|half|a|few|early|end"
    "|day|week|months|year|years|decade|weekend|friday|may|february|winter|easter|hanukkah|eid|today|night|th|s"
)
MANDARIN_WORDS = (
    "的|在|上|下|这|个|前|后|从|到|以来|过去|第|最后|半|几|零|一|两|十|廿|三十|千|天|周|月|年|号|季度|年代|世纪"
    "|初|底|闰|农历|腊月|去年|今天|春节|冬至|国庆|假期|冬天|周末|凌晨|多"
)


def jumbles(words, separator):
    return st.lists(st.sampled_from(f"{words}|{NUMBERS}".split("|")), max_size=12).map(separator.join)


@pytest.mark.parametrize(
    ("language", "texts"), [(english, jumbles(ENGLISH_WORDS, " ")), (mandarin, jumbles(MANDARIN_WORDS, ""))]
)
@seeded
@given(data=st.data(), today=st.dates())
def test_any_text_on_any_day_gives_ordered_spans_and_days(language, texts, data, today):
    text = data.draw(texts | st.text())
    reached = 0
    for when in language.find(text, today):
        assert reached <= when.start < when.end <= len(text)
        assert when.days.first <= when.days.last
        reached = when.end


@seeded
@given(st.dates(date(1600, 1, 1), date(2099, 12, 31)))
def test_a_written_date_reads_back(day):
    spoken_year = num2words(day.year, to="year").replace("oh-", "oh ")
    numerals = f"{cn2an.an2cn(day.year, 'direct')}年{cn2an.an2cn(day.month)}月{cn2an.an2cn(day.day)}号"
    forms = [
        (english, day.isoformat()),
        (english, f"{day.month}/{day.day}/{day.year}"),
        (english, f"{day:%A}, {day.day} {day:%B} {day.year}"),
        (english, f"{day:%b} {num2words(day.day, to='ordinal_num')}, {day.year}"),
        (english, f"the {num2words(day.day, to='ordinal')} of {day:%B} {spoken_year}"),
        (mandarin, f"{day.year}年{day.month}月{day.day}日"),
        (mandarin, numerals),
    ]
    for language, text in forms:
        found = [(when.start, when.end, when.days) for when in language.find(text.lower(), TODAY)]
        assert found == [(0, len(text), Days(day, day))], text


@seeded
@given(st.integers(1, 999))
def test_a_spoken_count_of_days_reads_back(count):
    (in_english,) = english.find(f"{num2words(count)} days ago", TODAY)
    (in_mandarin,) = mandarin.find(f"{cn2an.an2cn(count)}天前", TODAY)
    assert in_english.days.first == in_mandarin.days.first == TODAY - timedelta(count)


@pytest.mark.parametrize(
    ("language", "phrase"),
    [(english, "in may"), (english, "at easter"), (mandarin, "除夕"), (mandarin, "腊月")],
)
@seeded
@given(today=st.dates(date(1950, 1, 1), date(2090, 1, 1)))
def test_an_open_phrase_is_its_latest_occurrence(language, phrase, today):
    (when,) = language.find(phrase, today)
    assert when.year_open
    assert timedelta(0) <= today - when.days.first <= timedelta(385)


def test_qingming_agrees_with_the_published_holiday():
    published = holidays.country_holidays("CN", years=range(2008, 2061), language="en_US", observed=False)
    days = published.get_named("Tomb-Sweeping Day", lookup="exact")
    assert len(days) == 53
    assert [solar_term(6).resolve(day).first for day in days] == days


def test_a_long_entry_is_read_to_its_end():
    assert len(english.find("we walked by the river yesterday. " * 500, TODAY)) == 500
    assert len(mandarin.find("昨天我们在河边散步。" * 500, TODAY)) == 500
