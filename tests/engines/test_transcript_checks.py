import pytest

from daystone.engines import transcript_checks as checks

PROMPT = "嗯,这是一段普通话,用简体字。"


@pytest.mark.parametrize(
    ("text", "suspect"),
    [
        ("今天下雨了。", False),
        ("嗯,今天学了普通话。", False),
        ("No, no, no, no, not that one.", False),
        ("哈哈哈哈哈", False),
        ("It cost 10000000000000 dollars.", False),
        ("这是一段普通话。", True),
        ("好的,用简体字", True),
        ("。", True),
        ("给我" + "个" * 20, True),
        ("9-" * 20, True),
        ("I went to the shop. " * 3, True),
    ],
)
def test_suspect_text(text, suspect):
    assert checks.is_suspect(text, PROMPT) is suspect


def test_a_loop_is_said_once_and_the_words_around_it_stay():
    assert (
        checks.without_loops("Well. " + "I went to the shop. " * 4 + "Bye.")
        == "Well. I went to the shop. Bye."
    )


def test_only_the_phantom_sentence_is_removed():
    assert checks.without_phantoms("It rained. Credits. Bye.", "Credits.".__eq__) == "It rained. Bye."
    assert checks.without_phantoms("下雨了。字幕。", "字幕。".__eq__) == "下雨了。"


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("下雨了, 你呢?", "下雨了，你呢？"),
        ("下雨了 我没出门", "下雨了，我没出门"),
        ("我用 Google Maps,花了3.5元,10:30到.", "我用 Google Maps，花了3.5元，10:30到。"),
        ("Well, it rained... a lot.", "Well, it rained... a lot."),
    ],
)
def test_chinese_gets_its_own_punctuation(heard, written):
    assert checks.punctuated(heard) == written


def test_windows_are_joined_in_the_manner_of_their_script():
    texts = ["下雨了", "我没出门。", "It rained.", "A lot."]
    assert checks.in_sequence(texts) == "下雨了。我没出门。It rained. A lot."
