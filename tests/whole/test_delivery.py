"""A reply counts as heard only when the listener has had it, whichever way it went."""

import pytest

ENTRY_LIKE = ["What did I do to deserve this?", "我到底做错了什么？", "Awful. Remind me to ring Bob at five."]


def kept_turns(home):
    return [turn.said.text for turn in home.diary.turns.oldest_first()]


def a_while_later(home):
    home.clock.wait(days=31)
    home.rest()


@pytest.fixture(params=["speaks", "types", "talks"])
def say(request, home):
    return getattr(home, request.param)


def test_a_reminder_is_told_until_it_has_been_heard(home, say):
    home.types("Remind me to ring the plumber in five minutes")
    home.clock.wait(minutes=6)
    say("Bought stamps.", is_heard=False)
    assert ["plumber" in say(text) for text in ("Posted the letter.", "Made soup.")] == [True, False]


def test_a_command_expires_only_once_its_reply_has_been_heard(home, say):
    say("What time is it?")
    say("现在几点", is_heard=False)
    a_while_later(home)
    assert kept_turns(home) == ["现在几点"]


@pytest.mark.parametrize("text", ENTRY_LIKE)
@pytest.mark.parametrize("on_the_page", [False, True])
def test_words_that_may_have_been_an_entry_expire_only_once_they_have_been_seen(home, text, on_the_page):
    home.speaks(text)
    a_while_later(home)
    home.unlock()
    assert text in (home.phone.get("/turns").text if on_the_page else home.runs("turns", "list"))
    a_while_later(home)
    assert kept_turns(home) == []


def test_catching_up_as_of_a_time_to_come_erases_nothing_and_tells_nothing(home):
    home.types("What time is it?")
    home.types("Remind me to ring the plumber tomorrow at nine")
    before = kept_turns(home), home.runs("reminders")
    assert home.runs("catch-up", "--now", "2031-01-01T12:00") is not None
    assert (kept_turns(home), home.runs("reminders")) == before
