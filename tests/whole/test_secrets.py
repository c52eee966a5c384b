"""What is hidden, corrected or erased takes everything that was made from it along."""

import pytest

from daystone.diary.entry import Scope
from daystone.text.language import languages

WAYS = ["speaks", "types", "talks"]
SAFE = {
    "en": (
        "Remember that my safe code is 4821",
        "Keep that secret",
        "That was for the diary",
        "Read that back",
    ),
    "zh": ("记住我的保险箱密码是4821", "这条保密", "那是日记", "我刚才说了什么"),
}
ASKING = (
    "What is my safe code?",
    "我的保险箱密码是多少",
    "What do you know about me?",
    "What did I do today?",
)


def audiences_of(home, words):
    entries = home.diary.entries.oldest_first(Scope.on_screen())
    return [entry.audience for entry in entries if words in entry.text]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("language", SAFE)
def test_a_fact_that_was_hidden_stays_hidden_when_it_is_refiled(home, way, language):
    say, (fact, *follow_ups) = getattr(home, way), SAFE[language]
    say(fact)
    assert [reply for reply in map(say, (*follow_ups, "Say that again", *ASKING)) if "4821" in reply] == []
    assert audiences_of(home, "4821") == ["secret"]


@pytest.mark.parametrize(
    "words",
    [
        ("Remember that my safe code is 4821", "Change my safe code to 7733", "Keep that secret"),
        ("记住我的保险箱密码是4821", "记住我的保险箱密码是7733", "这条保密"),
    ],
)
def test_hiding_a_fact_hides_its_former_value_and_loses_neither(home, words):
    for text in words:
        home.types(text)
    assert "4821" not in " ".join(map(home.types, ("Undo", *ASKING)))
    assert home.diary.facts.current() + home.diary.facts.former() == []
    assert audiences_of(home, "4821") + audiences_of(home, "7733") == ["secret", "secret"]


@pytest.mark.parametrize("text", ["Kissed Alex, keep this secret.", "我亲了小王，这条保密。"])
@pytest.mark.parametrize("on_the_page", [False, True])
def test_a_turn_that_asks_for_secrecy_is_secret_when_it_is_kept(home, text, on_the_page):
    home.diary.guests.let_in("friends", home.clock.now())
    home.speaks(text)
    [turn] = home.diary.turns.oldest_first()
    assert home.submits("/turns", "/keep") if on_the_page else home.runs("turns", "keep", turn.said.id)
    assert audiences_of(home, text) == ["secret"]


@pytest.mark.parametrize(
    ("text", "question", "gone", "again"),
    [
        (
            "Had lunch in town. Victor was drunk.",
            "What did I do today?",
            "Victor was drunk.",
            "Say that again",
        ),
        ("中午去了面馆。老王喝醉了。", "我今天做了什么", "老王喝醉了。", "再说一遍"),
    ],
)
def test_words_that_were_corrected_out_are_not_said_again(home, text, question, gone, again):
    home.speaks(text)
    assert gone[:3] in home.speaks(question)
    home.runs("correct", home.service.entries()[0].id, text.removesuffix(gone))
    replies = [home.speaks(words) for words in (again, "Tell me more", question)]
    assert [reply for reply in replies if gone[:3] in reply] == []
    assert text[:3] in replies[-1]


def test_a_correction_that_asks_for_secrecy_is_obeyed(home):
    home.types("Pawned the ring.")
    assert home.submits(
        f"/entry/{home.service.entries()[0].id}/edit", "/edit", text="Pawned it. Keep that secret."
    )
    assert audiences_of(home, "Pawned") == ["secret"]


def test_a_reminder_that_came_of_an_entry_rings_without_its_words_once_that_is_secret(home):
    home.types("Saw the doctor. Remind me to ring Zanzibar in ten minutes.")
    home.types("Yes")
    home.runs("audience", home.service.entries()[0].id, "secret")
    home.clock.wait(minutes=11)
    assert len(home.diary.reminders.due(home.session.local_now())) == 1
    assert "Zanzibar" not in home.speaks("What are my reminders?")


def test_without_a_terminal_the_trash_is_emptied_only_when_told_yes(home):
    home.types("Planted a pear tree.")
    home.types("Delete that")
    assert home.runs("trash", "empty") is None
    assert home.diary.trash.count() == 1
    home.runs("trash", "empty", "--yes")
    assert "planted" not in repr(home.tables())


@pytest.mark.parametrize("words", [("Keep that secret", "Undo"), ("这条保密", "撤销")])
def test_undoing_a_secret_neither_reveals_the_entry_nor_deletes_it(home, words):
    for text in ("Pawned the ring.", *words):
        home.types(text)
    assert audiences_of(home, "Pawned") == ["secret"]


@pytest.mark.parametrize("is_locked", [False, True])
@pytest.mark.parametrize(
    "words",
    [
        "Make that secret and remind me to ring the garage tomorrow at 10.",
        "刚才那条保密，然后明天提醒我修车。",
    ],
)
def test_a_wish_for_secrecy_that_runs_on_into_other_words_still_hides_what_came_before(
    home, words, is_locked
):
    if is_locked:
        home.lock()
    home.speaks("Pawned the ring.")
    home.speaks(words)
    home.unlock()
    assert audiences_of(home, "Pawned") == ["secret"]


@pytest.mark.parametrize(
    "words",
    [
        ("Remember that my locker code is 3030", "Remember that my locker code is 4040, keep it secret."),
        ("记住我的柜子密码是3030", "记住我的柜子密码是4040，这条保密。"),
    ],
)
def test_a_new_value_that_is_given_in_secret_hides_the_old_one(home, words):
    for text in words:
        home.types(text)
    assert home.diary.facts.current() == []
    assert audiences_of(home, "3030") + audiences_of(home, "4040") == ["secret", "secret"]


@pytest.mark.parametrize(
    ("text", "correction", "reminder"),
    [
        ("Went to York. Remind me to pay Wilbur at 5.", "Went to York.", None),
        (
            "Went to Yrok. Remind me to pay Wilber at 5.",
            "Went to York. Remind me to pay Wilbur at 5.",
            "pay Wilbur",
        ),
        ("Went to York. Remind me to pay Wilbur at 5.", "Went to Leeds. Must pay Wilbur.", "pay Wilbur"),
        ("今天去了南京。五点提醒我给老王还钱。", "今天去了南京。五点提醒我给老黄还钱。", "给老黄还钱"),
    ],
)
def test_a_reminder_follows_a_correction_of_the_entry_that_it_came_of(home, text, correction, reminder):
    home.types(text)
    home.types("Yes")
    home.runs("correct", home.service.entries()[0].id, correction)
    [held] = home.diary.reminders.open(home.session.local_now())
    assert held.text == (reminder or languages()["en"].say("remind-untitled"))


def test_a_fact_follows_a_correction_of_the_entry_that_it_came_of(home):
    home.types("Remember that my safe code is 4821")
    home.runs("turns", "keep", home.diary.turns.latest(1)[0].said.id)
    entry = home.service.entries()[0]
    home.runs("correct", entry.id, "Remember that my safe code is 4812")
    assert [fact.text for fact in home.diary.facts.current()] == ["my safe code is 4812"]
    home.runs("correct", entry.id, "Nothing much happened.")
    assert home.diary.facts.current() + home.diary.facts.former() == []
