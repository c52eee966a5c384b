import pytest

from daystone.text.language import languages


@pytest.mark.parametrize(
    ("code", "text", "phantom"),
    [
        ("en", "you", True),
        ("en", "Thanks for watching!", True),
        ("en", "Thank you so much for watching, and I'll see you next time.", True),
        ("en", "Subtitles by the Amara.org community", True),
        ("en", "Don't forget to like and subscribe.", True),
        ("en", "Thank you.", False),
        ("en", "I said thank you for watching the kids.", False),
        ("en", "Thanks for watching the dog.", False),
        ("en", "I should subscribe to the paper.", False),
        ("zh", "字幕由Amara.org社区提供", True),
        ("zh", "請不吝點贊 訂閱 轉發 打賞支持明鏡與點點欄目", True),
        ("zh", "优优独播剧场——YoYo Television Series Exclusive", True),
        ("zh", "謝謝觀看,下次再見。", True),
        ("zh", "谢谢。", False),
        ("zh", "谢谢大家。", False),
        ("zh", "这部电影的字幕太小了。", False),
        ("zh", "记得订阅报纸。", False),
    ],
)
def test_phantoms(code, text, phantom):
    assert languages()[code].recogniser_words.is_phantom(text) is phantom
