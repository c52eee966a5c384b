import re

import pytest

from tests.fakes import FakeClock
from tests.reminders.test_moving import coming


@pytest.fixture
def diary(service):
    service.use_clock(FakeClock())
    with service.opened() as session:
        yield session.diary


def address_of(visitor, when):
    page = visitor.post("/reminders", {"text": "pills", "when": when})
    return re.search('action="(/reminders/[^"?]+)', page.text)[1]


@pytest.mark.parametrize(
    ("repeat", "when", "times"),
    [
        ("every Monday at 8", "10 am", "01-04 10:00 | 01-11 10:00"),
        ("every day at 11 pm", "7 pm", "01-01 19:00 | 01-02 19:00"),
        ("每年农历八月初三", "晚上七点", "09-03 19:00 | 09-21 19:00"),
        ("every Monday at 8", "Tuesday", "01-05 08:00 | 01-11 08:00"),
        ("every day at 8 am and 8 pm", "9 am", "01-01 09:00 | 01-01 20:00"),
        ("every Monday at 8", "whenever", "01-04 08:00 | 01-11 08:00"),
    ],
)
def test_a_move_keeps_the_repeat(visitor, diary, repeat, when, times):
    visitor.post(address_of(visitor, repeat), {"change": "move", "when": when})
    assert coming(diary, count=2) == times


@pytest.mark.parametrize("change", ["done", "snooze", "back"])
def test_a_button_of_an_old_page_changes_nothing_and_says_so(visitor, diary, change):
    page = visitor.post(address_of(visitor, "tomorrow at three"), {"change": change})
    assert ("Nothing was changed" in page.text, coming(diary)) == (True, "01-01 15:00")
