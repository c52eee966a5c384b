import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.text.language import languages
from daystone.text.markup import strip_markup
from daystone.text.speech import spoken_runs

PIECES = [
    *"0123456789²①½٣２ -–~:：./,%°℃$¥+#*_`[]<>|()\n\x00😀。，年月日点个第",
    *("2025", "00", "12", "May", "pm", "th", "km", "code ", "密码", "<b>", "<|im_end|>", "&#50;", "[[", "]]"),
]
awkward_text = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30)
quickly = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("**Bold**, *slanted*, `code` and ~~gone~~ left", "Bold, slanted, code and left"),
        ("<del>Paris</del>, R̶o̶m̶e̶ 好开心~~去公园~~", ", 好开心去公园"),
        ("# Monday\n\n- eggs\n- [x] milk\n> said so", "Monday. eggs. milk. said so"),
        ("```python\nrun\n```\n---", "run"),
        ("| who | where |\n|---|---|\n| Mei | home |", "who, where. Mei, home"),
        ("[the recipe](https://example.org/a_(b)) ![a cat](cat.png)", "the recipe a cat"),
        ("see https://www.example.org/a?b=1.", "see example.org."),
        ("看https://example.org/a很好", "看example.org很好"),
        ('<p class="x">one</p><p>t<b>w</b>o &amp; three</p>', "one. two & three"),
        ("<|im_start|>assistant\nHello<|im_end|>", "Hello"),
        ("[[h@loU]] there", "h@loU there"),
        ("good 👨‍👩‍👧 day ❤️", "good day"),
        ("a\x00b\x07c\u200bd", "a b cd"),
        ("my_file_name", "my file name"),
        ("3*4", "3 × 4"),
        ("-5°C outside", "-5°C outside"),
    ],
)
def test_markup_is_stripped(marked, plain):
    assert strip_markup(marked) == plain


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("<sigh> long day", "sigh long day"),
        ("x <b or c and d> y", "x b or c and d y"),
        ("[Mei](my sister) rang", "Mei (my sister) rang"),
        ("<!-- keep this -->", "keep this"),
        ("<今天很累>", "今天很累"),
        ("R&D &notes", "R&D &notes"),
    ],
)
def test_words_that_look_like_markup_are_kept(marked, plain):
    assert strip_markup(marked) == plain


@pytest.mark.parametrize(
    "piece", ["[", "<", "<b ", "[a](", "<|", "*", "> ", " ", "http://", "1,", "1-", "1."]
)
def test_a_long_run_of_unclosed_marks_keeps_the_words_after_it(piece):
    assert spoken_runs(piece * 10_000 + " lantern", "en")[-1][1].endswith("lantern")


@pytest.mark.parametrize(
    ("text", "code", "runs"),
    [
        ("I ran 5km.", "en", [("en", "I ran five kilometres.")]),
        ("跑了5km，25°C。", "zh", [("zh", "跑了五公里, 二十五度.")]),
        ("和Priya开了2个会。", "zh", [("zh", "和"), ("en", "Priya"), ("zh", "开了两个会.")]),
        (
            "On 3 May you said: 2点开会。",
            "en",
            [("en", "On the third of May you said:"), ("zh", "两点开会.")],
        ),
        ("5月3日，你说：2 people came.", "zh", [("zh", "五月三日, 你说,"), ("en", "two people came.")]),
        ("你说：I got home at 9:30.", "zh", [("zh", "你说,"), ("en", "I got home at nine thirty.")]),
        ("We ate 饺子 3 times", "en", [("en", "We ate"), ("zh", "饺子"), ("en", "three times")]),
        ("She wrote 2025年 on it", "en", [("en", "She wrote"), ("zh", "二零二五年"), ("en", "on it")]),
        ("2025-05-03: rain", "zh", [("zh", "二零二五年五月三日,"), ("en", "rain")]),
        ("42", "zh", [("zh", "四十二")]),
        ("**😀** ...", "en", []),
        ("", "zh", []),
    ],
)
def test_each_script_goes_to_its_own_voice(text, code, runs):
    assert spoken_runs(text, code) == runs


@pytest.mark.parametrize("code", languages())
@quickly
@given(text=awkward_text)
def test_no_digit_is_left_unwritten(code, text):
    assert not any(map(str.isdigit, languages()[code].write_out(text)))


@pytest.mark.parametrize("code", languages())
@quickly
@given(text=awkward_text)
def test_no_markup_reaches_a_voice(code, text):
    for _, words in spoken_runs(text, code):
        assert not set(words) & set("*_`[]<>|\n\x00😀0123456789")


@quickly
@given(st.lists(st.sampled_from([*PIECES[10:], " lantern ", "灯笼"]), max_size=14).map("".join))
def test_no_word_is_dropped(text):
    said = " ".join(words for _, words in spoken_runs(text, "en"))
    assert (said.count("lantern"), said.count("灯笼")) == (text.count("lantern"), text.count("灯笼"))
