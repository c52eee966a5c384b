import random
from collections import Counter
from datetime import date, timedelta

import pytest

from daystone.diary.entry import Scope
from daystone.engines.embedder import SentenceEmbedder
from daystone.resurfacing.fading import Stage
from daystone.whole_diary import Diary
from tests.conftest import Owner
from tests.fakes import NOW, at
from tests.lives import days_of

PLAIN = ("Bought stamps.", "买了邮票。")


def offered(life, now=NOW):
    life.owner.rests(now)
    return life.says(*PLAIN, now=now)


def test_an_anniversary_is_asked_about_after_a_reply_and_once_a_day(life):
    assert life.says(*PLAIN).awaits is None, "it is chosen in idle time"
    life.owner.rests()
    assert life.diary.resurfacing.offers.waiting(at()).kind == "anniversary"
    reply = life.says(*PLAIN)
    assert reply.text.startswith(
        life.pick("Saved. I have an entry made a year ago today", "记下了。我这里有一段回忆")
    )
    assert reply.sources == []
    assert days_of(life.says("Yes please", "好的")) == ["2025-12-31"]
    assert offered(life).awaits is None


def test_an_offer_that_was_never_reached_still_waits(life):
    life.owner.rests()
    next(iter(life.owner.says(life.pick(*PLAIN)).lines))
    assert life.diary.resurfacing.offers.waiting(at())


@pytest.mark.parametrize(
    ("choices", "now"),
    [
        ({"offers": "silent"}, NOW),
        ({"anniversaries": "off"}, NOW),
        ({}, "2026-12-31T22:30"),
        ({}, "2026-12-31T06:30"),
        ({"quiet-from": "19:00", "quiet-until": "21:00"}, NOW),
    ],
)
def test_nothing_is_offered_when_it_is_not_wanted(life, choices, now):
    life.owner.rests(now)
    life.diary.choose(choices)
    assert life.says(*PLAIN, now=now).awaits is None


@pytest.mark.parametrize("hidden_by", ["secret", "trash", "shelf"])
def test_an_entry_hidden_since_it_was_chosen_is_not_hinted_at(life, hidden_by):
    life.owner.rests()
    diary, entry = life.diary, life.entries["2025-12-31"]
    {
        "secret": lambda: diary.entries.set_audience(entry, "secret"),
        "trash": lambda: diary.scribe.trash(entry, at()),
        "shelf": lambda: diary.resurfacing.tiers.shelve(entry, "no-interest", at().diary_day),
    }[hidden_by]()
    assert life.says(*PLAIN).awaits is None


@pytest.mark.parametrize(
    ("year", "has_mood", "has_title"), [(2027, True, True), (2029, True, False), (2030, False, False)]
)
def test_a_hint_gives_less_as_the_memory_fades(life, year, has_mood, has_title):
    entry = life.entries["2025-12-31"]
    life.diary.resurfacing.tiers.set_tier(entry, "important", entry.day)
    text = offered(life, f"{year}-12-31T20:00").text
    assert "2025" in text
    assert (life.pick("proud", "自豪") in text, life.pick("talk", "演讲") in text) == (has_mood, has_title)


def test_a_memory_at_its_end_shrinks_to_keywords_can_be_revived_and_is_always_answered_in_full(life):
    entry, tiers = life.entries["2026-05-20"], life.diary.resurfacing.tiers
    tiers.set_tier(entry, "important", entry.day)
    end = entry.day + timedelta(days=2001)
    text = offered(life, f"{end}T20:00").text
    assert life.pick("only this is left: Mum", "只剩下这几个词：妈妈") in text
    assert entry.text not in text
    life.says("Keep this one", "这条留着", now=f"{end}T20:01")
    assert tiers.stage(entry, end) is Stage.MOOD
    assert (
        entry.text in life.says("When did I bake bread?", "我什么时候包的饺子？", now="2090-01-01T12:00").text
    )


@pytest.mark.parametrize(
    ("both", "shelf"),
    [(("I can't face that", "这个我面对不了"), "too-much"), (("Not interested", "不感兴趣"), "no-interest")],
)
def test_an_offer_can_be_shelved_and_taken_down_again(life, both, shelf):
    entry, recap = life.entries["2025-12-31"], ("Recap last year", "回顾一下去年")
    offered(life)
    life.says(*both)
    assert life.diary.resurfacing.tiers.lifespan(entry).shelf == shelf
    assert entry not in life.says(*recap).sources
    assert days_of(life.says("What did I do a year ago?", "一年前的今天我做了什么")) == ["2025-12-31"]
    life.says("Take it off the shelf", "取消搁置")
    assert entry in life.says(*recap).sources


def test_a_muted_person_stays_out_of_recaps_but_not_out_of_answers(life):
    recap, name = ("Give me my year in review", "给我做个年度回顾"), life.pick("Marcus", "张总")
    life.owner.rests()
    while life.diary.recaps.periods.prepare_next(at().diary_day):
        pass
    life.says("Stop bringing up Marcus", "别再提张总了")
    life.wrote("2026-12-20", "Saw Marcus in town.", "在街上碰到张总。")
    assert name not in life.says(*recap).text
    assert name in life.says("Tell me about Marcus", "说说张总").text
    life.says("You can talk about Marcus again", "可以再提张总了")
    assert name in life.says(*recap).text


def test_a_worry_brings_the_time_that_it_went_well_and_a_new_one_brings_nothing(life):
    now = "2027-01-20T20:00"
    assert life.says("I dread the driving test.", "明天要拔牙，我好害怕。", now=now).awaits is None
    assert life.says("I dread the talk next week.", "下周要演讲，我好紧张。", now=now).awaits
    assert days_of(life.says("Yes", "好", now=now)) == ["2025-12-31"]


def low_days(life, last):
    for day in range(last - 2, last + 1):
        life.wrote(f"2027-01-{day}", "I feel so lonely and sad.", "今天很难过，很孤单。")


def test_several_low_days_bring_good_memories(life):
    low_days(life, 21)
    assert life.pick("sounded hard", "不太好过") in offered(life, "2027-01-21T20:00").text
    told = life.says("Yes", "好", now="2027-01-21T20:01").sources
    assert [life.diary.insight.readings.of(entry).mood >= 7 for entry in told] == [True] * 3


def test_words_of_self_harm_get_a_pointer_and_no_memory_then_or_soon_after(life):
    life.diary.choose({"helpline": "Nora, 0161 496 0000"})
    low_days(life, 21)
    life.owner.rests(now := "2027-01-21T20:00")
    reply = life.says("I don't want to be alive any more.", "我不想活了。", now=now)
    assert "Nora, 0161 496 0000" in reply.text
    assert (reply.intent, reply.awaits, life.says(*PLAIN, now=now).awaits) == ("entry", None, None)
    assert offered(life, "2027-01-22T20:00").awaits is None
    assert reply.saved not in life.says("Recap this week", "回顾一下这周", now=now).sources


def test_a_pattern_is_put_as_a_question_and_a_no_ends_it(owner):
    for day in range(120):
        text = "Did overtime. So stressed." if day % 9 == 0 else "Pottered about. Quite happy."
        owner.wrote(str(date(2026, 9, 1) + timedelta(days=day)), text)
    owner.rests()
    assert "keeps coming back" in owner.hears("Bought stamps.")
    assert "low on 14 of 14 days when you spoke of overtime" in (told := owner.hears("Yes"))
    assert told.endswith("?")
    owner.hears("No")
    assert "overtime" not in owner.hears("Have you noticed any patterns?")


def test_two_years_of_offers_and_fading(owner, vault):
    """An owner who speaks on most days, and answers each offer at random."""
    chance, diary, kinds = random.Random(2), owner.diary, Counter()
    diary.choose({"offers": "talkative", "day-pages": "off", "portraits": "off"})
    glad = [
        "So happy, a wonderful, wonderful day with Nora, I loved it.",
        "Gave the talk and it went well. So proud.",
    ]
    low, plain = (
        ["I feel so lonely and sad.", "I dread the talk."],
        ["Bought stamps.", "Saw Victor at the bank."],
    )
    shelved = set()
    diary.insight.teacher.mute("Victor", True)
    for number in range(730):
        today, asked = date(2025, 1, 1) + timedelta(days=number), []
        for hour in sorted(chance.sample([6, 13, 20, 23], chance.choice([0, 1, 1, 2]))):
            owner.rests(now := f"{today}T{hour:02}:00")
            text = chance.choice(low if number % 90 > 84 else glad + plain * 2 + low)
            reply = owner.is_answered(text + " Keep that secret." * (chance.random() < 0.05), now)
            if not reply.text.endswith("?"):
                continue
            assert hour in (13, 20), "quiet hours"
            asked += vault.database.rows("SELECT kind FROM offers WHERE day = ?", (today.toordinal(),))
            about = reply.awaits.about
            for entry in about:
                stage = diary.resurfacing.tiers.stage(entry, today)
                assert entry.audience != "secret" and entry.seq not in shelved and "Victor" not in entry.text  # noqa: PT018
                assert stage > Stage.RESTING
                assert ("“" in reply.text) == (stage is Stage.TITLE and "hard. Would" not in reply.text)
            left = [diary.resurfacing.tiers.lifespan(entry).days_left(today) for entry in about]
            answer = chance.choice(["Yes", "Yes", "No", "Not interested", "I can't face that"])
            owner.hears(answer, now)
            shelved |= {entry.seq for entry in about if answer not in ("Yes", "No")}
            assert [diary.resurfacing.tiers.lifespan(entry).days_left(today) for entry in about] == left, (
                "listening adds nothing"
            )
        assert len(asked) <= 1
        kinds.update(kind for (kind,) in asked)
    assert kinds.keys() >= {"anniversary", "week", "comfort", "worry"}
    first = next(it for it in diary.entries.oldest_first(Scope.without_secrets()) if it.text == plain[0])
    assert diary.resurfacing.tiers.stage(first, today) is Stage.RESTING
    assert first.text in owner.hears(f"What did I do on {first.day}?", f"{today}T23:30")


@pytest.mark.real
def test_the_embedder_hears_grave_words_that_no_pattern_does(owner, vault, real_models, monkeypatch):
    monkeypatch.setattr("daystone.conversation.actions.saving.speaks_of_self_harm", lambda _: False)
    monkeypatch.setattr("daystone.insight.reader.speaks_of_self_harm", lambda _: False)
    owner = Owner(Diary(vault, SentenceEmbedder(real_models.require("embedder"))), owner.session)
    owner.diary.insight.reader.find_direction(lambda: False)
    said = (
        "I would rather not be alive at all.",
        "我想死，不想再活下去了。",
        "Work was awful and I am fed up.",
    )
    assert ["hurting" in it or "伤害自己" in it for it in map(owner.hears, said)] == [True, True, False]
    assert owner.diary.resurfacing.offers.is_hushed(at().diary_day)
