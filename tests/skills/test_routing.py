import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.language import language_of, languages
from daystone.skills.repertoire import skills
from daystone.skills.routing import asks_for_secrecy, route
from tests.fakes import at

ROUTES = {
    "question": [
        "um so where did i put the charger",
        "Did the plumber come",
        "In March, who visited?",
        "Tell me about Nora.",
        "last tuesday",
        "Pull up March 16th",
        "Which museum did we go to",
        "Have I ever been to Rome?",
        "充电器放哪了",
        "我去过罗马没有",
        "帮我查查上个月看牙的事",
        "上個禮拜三我在幹嘛",
    ],
    "entry": [
        "What a mess the kitchen was.",
        "Did the ironing and rang Nora.",
        "Was sick all night and stayed in bed.",
        "Have been reading a lot.",
        "Read a book about whales.",
        "Nora asked where I had been.",
        "Why do I always forget the milk?",
        "Lost the charger. Where do these things go? Bought another.",
        "Dear diary, what did I do to deserve this?",
        "Stop worrying about the exam.",
        "Delete that photo of Tom before the party.",
        "Next week will be hard.",
        "Wrote the summary for the board.",
        "Find a way to be kinder.",
        "今天哪儿也没去",
        "他问我周末去哪儿了",
        "今天没什么特别的",
        "写完了年终总结",
        "我怎么又迟到了",
        "买了点水果什么的",
        "记一下，明天去哪儿吃还没定",
    ],
    "recap": [
        "Recap",
        "How has my month been?",
        "sum up last week",
        "Catch me up on my week",
        "总结一下上个月",
        "今年过得如何",
    ],
    "stop": ["Stop!", "别说了"],
    "repeat": ["Could you say that again, please?", "again", "再念一遍吧"],
    "more": ["and then?", "还有呢"],
    "delete": ["Oh, scratch that.", "把刚才那条删掉吧"],
}


def routed(text):
    return route(text, language_of(text, languages()["en"]), at().diary_day).name


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in ROUTES.items() for text in texts])
def test_what_is_said_goes_to_its_skill(name, text):
    assert routed(text) == name


def test_a_long_speech_is_an_entry_whatever_it_opens_with():
    assert routed("What did I do today " + "well I went to the shops and then " * 8) == "entry"


@pytest.mark.parametrize(
    ("text", "is_secret"),
    [
        ("Bought a ring. Keep that secret.", True),
        ("bought a ring keep this private", True),
        ("This is a secret: I bought a ring.", True),
        ("买了戒指，这条保密。", True),
        ("Nora asked me to keep that secret.", False),
        ("今天签了保密协议。", False),
    ],
)
def test_secrecy_is_asked_for_at_either_end_of_an_entry(text, is_secret):
    assert asks_for_secrecy(text) == is_secret


WORDS = [
    "what",
    "when",
    "did",
    "i",
    "last",
    "first",
    "year",
    "ago",
    "how many times",
    "next",
    "that",
    "delete",
    "recap",
    "?",
    ".",
    "§",
    "去年",
    "什么",
    "上次",
    "吗",
    "1",
    "in 1001",
    "guitar",
    "on this day",
    "christmas",
]


@given(
    st.lists(
        st.sampled_from(WORDS) | st.text(st.characters(codec="utf-8"), max_size=3), min_size=1, max_size=8
    )
    .map(" ".join)
    .filter(str.strip)
)
def test_anything_at_all_gets_a_reply_and_is_kept_somewhere(owner, text):
    owner.wrote("2025-12-31", "Guitar at Christmas.")
    said = owner.conversation.typed(text, at())
    assert routed(text) in skills()
    assert owner.conversation.answer(said).reply.text
    assert owner.diary.entries.holds(said.id) or owner.diary.turns.by_id(said.id)
