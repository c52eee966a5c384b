import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.conversation.routing.router import routes
from daystone.conversation.skills import skills
from daystone.diary.secrecy import asks_for_secrecy
from daystone.text.language import language_of, languages
from tests.fakes import at

ROUTES = {
    "person": ["Tell me about Nora."],
    "question": [
        "um so where did i put the charger",
        "Did the plumber come",
        "In March, who visited?",
        "last tuesday",
        "Pull up March 16th",
        "Which museum did we go to",
        "Have I ever been to Rome?",
        "What am I reading?",
        "Am I allergic to anything?",
        "Dentist last month?",
        "这个月游了几次泳",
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
        "Had someone round to look at the boiler.",
        "Was my turn to cook tonight.",
        "Did my first solo show tonight.",
        "What happened today made me cry.",
        "Read back through the old letters tonight.",
        "Do you know what, today was a really good day.",
        "Annual review today.",
        "我还在加班呢。",
        "冰箱里连个鸡蛋都没有",
        "我买了几本书。",
        "今天看了哪吒。",
        "今天没跟谁说话。",
        "今天开会定了谁负责新项目。",
        "播放器坏了。",
        "帮我找工作的那个朋友今天来了。",
        "念念今天会走路了。",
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
        "Recap my summer",
        "How has my month been?",
        "sum up last week",
        "Catch me up on my week",
        "总结一下上个月",
        "今年过得如何",
    ],
    "stop": ["Stop!", "别说了"],
    "repeat": ["Could you say that again, please?", "again", "再念一遍吧"],
    "more": ["and then?", "还有呢"],
    "delete": ["Delete that one, it's wrong.", "把刚才那条删掉吧", "刚才说错了，删掉"],
    "take-back": ["Oh, scratch that.", "Don't save that", "撤回"],
    "secret": [
        "Can you keep that secret?",
        "Okay. Keep that secret. Thanks.",
        "帮我保密好吗？",
        "Hide that.",
        "Don't read that out loud.",
        "隐藏这条。",
        "这条不要念出来。",
    ],
}


def routed(text):
    return routes(text, language_of(text, languages()["en"]), at().diary_day)[0].skill.name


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
        ("I lied to Ben. Make that private.", True),
        ("Um keep this secret I am leaving the firm", True),
        ("Okay. Keep this secret. I pawned it. It was awful. I cried.", True),
        ("I crashed the van keep it secret", True),
        ("Don't tell anyone, but I am pregnant.", True),
        ("我撞车了，保密哦。", True),
        ("我又赌钱了，帮我保密好吗？", True),
        ("这条保密我欠了老王钱", True),
        ("买了戒指，这条保密。", True),
        ("Secret: I smoke in the shed.", True),
        ("Private. I have debts.", True),
        ("秘密：我买了彩票。", True),
        ("我怀孕了，先别告诉任何人。", True),
        ("Secret Santa at work today.", False),
        ("The garden was quiet, private, and warm.", False),
        ("Nora asked me to keep that secret.", False),
        ("今天签了保密协议。", False),
    ],
)
def test_secrecy_is_asked_for_anywhere_in_an_entry(text, is_secret):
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
    assert routed(text) in (*skills(), "plan")
    assert owner.conversation.answer(said).reply.text
    assert owner.diary.entries.holds(said.id) or owner.diary.turns.by_id(said.id)
