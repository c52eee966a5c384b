import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.reminders.read_back import describe
from daystone.reminders.spoken_times import days_ahead, new_time, requested_reminder
from daystone.text.folding import fold
from daystone.text.language import languages
from tests.reminders.asking import NOW
from tests.when.schedules import INSTANTS, ZONES, schedules

SETS = Path(__file__).parents[1] / "benchmarks/sets"
NUMBERS = "0|00|1|5|12|13|30|31|99|730|2020|9999|99999999|:|.|,|/|§|ﬁ"
WORDS = {
    "en": "at|in|on|every|other|each|the|of|to|for|and|until|from|before|after|last|next|this"
    "|half|past|pm|a|th"
    "|tomorrow|friday|february|easter|weekday|day|weeks|month|year|hour|minutes|night|noon|birthday"
    "|except|times|every day|every month|every year|every hour|at 5|an hour before|sorry|lunar|quarter|end",
    "zh": "每|隔|天|周|月|年|号|点|半|分|个|小时|后|前|提前|到|从|开始|连续|一|两|十|三十|零|初"
    "|闰|农历|腊月|底|最后|明天|周五|晚上|凌晨|春节|清明|生日"
    "|是|的|和|每天|每年|每月|八点|工作日|除了|次|不对|季度",
}
REQUESTS = {"en": ["remind me", "set an alarm", "remember", ""], "zh": ["提醒我", "叫我", "记住", ""]}


@pytest.mark.parametrize("code", WORDS)
@settings(max_examples=400)
@given(data=st.data(), now=INSTANTS, zone=ZONES)
def test_any_text_gives_a_time_that_can_be_said_or_none(code, data, now, zone):
    language, now = languages()[code], now.astimezone(zone)
    pieces = st.lists(st.sampled_from(f"{WORDS[code]}|{NUMBERS}".split("|")), max_size=7)
    before, after = (data.draw(pieces.map(language.about.space.join) | st.text(max_size=9)) for _ in "ab")
    text = language.about.space.join([before, data.draw(st.sampled_from(REQUESTS[code])), after])
    found = requested_reminder(text, language, now)
    days_ahead(fold(text), language, now.date())
    for schedule in (found and found.schedule, new_time(after, language, now, now)):
        assert not schedule or describe(schedule, language, now)
    assert not found or set(found.what) <= {*text, " "}


@pytest.mark.parametrize("language", languages().values(), ids=languages())
@given(schedules(), INSTANTS, ZONES)
def test_any_schedule_can_be_spoken(language, schedule, now, zone):
    spoken = language.write_out(describe(schedule, language, now.astimezone(zone)))
    assert spoken
    assert not any(character.isdigit() for character in spoken)


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_no_entry_or_question_in_the_evaluation_sets_is_a_request(language):
    lines = [line for file in SETS.glob("*/*.jsonl") for line in file.read_text("utf-8").splitlines()]
    assert [
        text for line in lines if requested_reminder(text := json.loads(line)["text"], language, NOW)
    ] == []
