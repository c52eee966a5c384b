import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.insight.noticing.locale_files import Feelings
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.noticing.person_keys import key_of
from daystone.insight.noticing.read_entry import read
from daystone.insight.noticing.reading import FEELINGS, Taught
from daystone.text.folding import traditional
from daystone.text.language import language_of, languages

ENGLISH = languages()["en"]
WORDS = (
    "my |Mum|'s |Dr. |Tom |not |happy |but |ran |won't |I'm |tomorrow |dread |learned "
    "|老王|我|妈妈|的|不|开心|跑步|阿|小"
    "|，|。|…|ﬁ|İ|e\u0301|㈱|\n| |'|-|\0|\udc80"
)
ANY_TEXT = st.lists(st.sampled_from(WORDS.split("|")) | st.characters(), max_size=30).map("".join)
CLAUSES = [
    "和老赵去钓鱼",
    "妈妈很难过",
    "我不开心",
    "陈老师说要开会",
    "Tom was here",
    "ran with my sister",
    "好紧张",
]


def reading(text, sentiment=None, **meanings):
    return read(text, language_of(text, ENGLISH), Taught(meanings=meanings), sentiment)


def side(text, sentiment=None, **meanings):
    mood = reading(text, sentiment, **meanings).mood
    return None if mood is None else "glad" if mood >= 7 else "low" if mood <= 4 else "mixed"


def sentence(text, part):
    span = getattr(reading(text), part)
    return span and text[slice(*span)]


@pytest.mark.parametrize(
    ("text", "expected", "feelings"),
    [
        ("I got the job!", "glad", ("proud",)),
        ("I'm not feeling very happy.", "low", ()),
        ("no work today so happy", "glad", ("happy",)),
        ("I can't wait.", "glad", ("excited",)),
        ("I've never been so happy.", "glad", ("happy",)),
        ("Tired, but so proud.", "glad", ("proud", "tired")),
        ("Tom was furious about the bins.", None, ()),
        ("Tom made me furious.", "low", ("angry",)),
        ("If I fail I would be devastated.", None, ()),
        ("The train was late and then it broke. Wonderful.", "low", ()),
        ("I am still not happy.", "low", ()),
        ("The pipe burst and the insurers were useless.", "low", ("angry",)),
        ("Long queue. Delicious.", "glad", ()),
        ("今天的晚霞美不胜收", "glad", ()),
        ("Bought stamps and milk.", None, ()),
        ("今天被裁了", "low", ("low",)),
        ("一点也不开心", "low", ("low",)),
        ("没那么高兴", "low", ()),
        ("虽然很累，但是很开心", "glad", ("happy", "tired")),
        ("妈妈很生气", None, ()),
        ("见到妈妈很开心", "glad", ("happy",)),
        ("积累了一些资料，买了开心果", None, ()),
        ("今天有点emo", "low", ("low",)),
    ],
)
def test_the_mood_is_the_writers(text, expected, feelings):
    assert (side(text), reading(text).feelings) == (expected, feelings)


def test_emphasis_moves_the_mood_further():
    assert reading("I am a bit sad.").mood > reading("I am utterly sad.").mood


def test_only_strong_words_make_a_mood_at_either_end():
    faint = "Sunshine, a picnic, cake, the beach, a stroll, fireworks, pancakes and a bargain. " * 9
    assert reading(faint, 1).mood == 7
    assert reading("The key is on the table.", -1).mood == 4
    assert reading("I am utterly devastated and heartbroken.").mood == 2


def test_the_sentiment_speaks_only_where_the_words_do_not():
    quiet = "She left her key on the table."
    assert [side(quiet, sentiment) for sentiment in (-0.7, 0.1, 0.7)] == ["low", None, "glad"]
    assert reading(quiet, -0.7).feelings == ()
    assert side("I am happy.", -1) == "glad"
    assert side("I am not happy.", 1) == "low"


def test_taught_meanings_win_and_can_be_negated():
    assert reading("I cried at the end.", -1, cried="moved").feelings == ("moved",)
    assert side("I cried at the end.", -1, cried="moved") == "glad"
    assert reading("I never cried.", cried="moved").feelings == ()
    assert reading("今天又蚌埠住了", 蚌埠住="stressed").cues[0].words == "蚌埠住"
    assert reading("今天不开心", 开心="calm").feelings == ()


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Should I take the job?", "asking"),
        ("要不要辞职呢", "asking"),
        ("Ugh, I'm so fed up with this.", "venting"),
        ("烦死了，凭什么又是我", "venting"),
        ("A lovely walk. Who knew?", "noting"),
    ],
)
def test_stance(text, stance):
    assert reading(text).stance == stance


@pytest.mark.parametrize(
    ("text", "part", "expected"),
    [
        ("Had toast. I dread the talk.", "worry", "I dread the talk."),
        ("吃了面。明天的演讲好紧张。", "worry", "明天的演讲好紧张。"),
        ("Tea. I'm worried about the exam.", "worry", "I'm worried about the exam."),
        ("I've been dreading this for ages.", "worry", "I've been dreading this for ages."),
        ("下雨。一想到要开学就烦。", "worry", "一想到要开学就烦。"),
        ("一想到明天放假就开心", "worry", None),
        ("I was so nervous on Monday.", "worry", None),
        ("I'm not worried about tomorrow.", "worry", None),
        ("Tom is dreading the exam.", "worry", None),
        ("Rain. I realised that I can say no.", "learned", "I realised that I can say no."),
        ("下雨。今天才明白慢就是快。", "learned", "今天才明白慢就是快。"),
        ("Tom learned to swim.", "learned", None),
        (
            "Up at six. I was so proud of Ana at her show. Bed.",
            "key_quote",
            "I was so proud of Ana at her show.",
        ),
    ],
)
def test_sentences_are_picked_for_what_they_tell(text, part, expected):
    assert sentence(text, part) == expected


def test_only_a_feeling_word_names_a_feeling():
    named = {"sad": "low", "touched": "moved", "a bit down": "low", "压力大": "stressed", "很骄傲": "proud"}
    assert {words: feeling_named(words) for words in named} == named
    assert all(feeling_named(feeling) == feeling for feeling in FEELINGS)
    assert not any(
        map(feeling_named, ["", "not happy", "sad film", "got the job", "开心果", "happy and sad"])
    )


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_every_language_has_words_for_every_feeling(language):
    feelings = language.data("lexicon/feelings.toml", Feelings)
    assert [*feelings.names] == [*feelings.signs] == [*FEELINGS]


@given(ANY_TEXT, st.sampled_from([*languages().values()]))
def test_spans_are_valid_in_any_text(text, language):
    noticed = read(text, language, Taught(people=frozenset({"tom", "小"}), meanings={"ran": "calm"}))
    assert all(0 <= each.start < each.stop <= len(text) for each in (*noticed.mentions, *noticed.cues))
    assert all(0 <= span[0] <= span[1] <= len(text) for span in (noticed.key_quote, noticed.worry) if span)
    assert len({mention.key for mention in noticed.mentions}) == len(noticed.mentions)
    assert noticed.mood is None or 1 <= noticed.mood <= 10
    assert isinstance(key_of(text), str)


@given(st.lists(st.sampled_from(CLAUSES), min_size=1, max_size=5).map(", ".join))
def test_script_and_width_change_nothing(text):
    wide = "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in traditional(text))
    plain, other = (read(each, ENGLISH) for each in (text, wide))
    assert [mention.key for mention in plain.mentions] == [mention.key for mention in other.mentions]
    assert (plain.mood, plain.cues) == (other.mood, other.cues)
