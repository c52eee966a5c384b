import pytest

from daystone.locales.zh.spoken import write_out


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("2026年", "二零二六年"),
        ("2025年2月2日", "二零二五年二月二日"),
        ("2025 年 03 月 05 日", "二零二五年三月五日"),
        ("2025-12-02", "二零二五年十二月二日"),
        ("2019-2021年", "二零一九到二零二一年"),
        ("98年3月", "九八年三月"),
        ("住了20年", "住了二十年"),
        ("2000年前", "两千年前"),
        ("90后", "九零后"),
        ("14:30", "十四点三十分"),
        ("下午2:05", "下午两点零五分"),
        ("8：00", "八点"),
        ("2点05分", "两点零五分"),
        ("9:00-10:30", "九点到十点三十分"),
        ("2点2分", "两点二分"),
        ("2个", "两个"),
        ("2年前", "两年前"),
        ("2小时", "两小时"),
        ("2-3天", "两到三天"),
        ("一周2次", "一周两次"),
        ("12个", "十二个"),
        ("第2次", "第二次"),
        ("2楼", "二楼"),
        ("2年级", "二年级"),
        ("2.5公斤", "二点五公斤"),
        ("2000块", "两千块"),
        ("22000", "两万两千"),
        ("2万", "两万"),
        ("1,234,567", "一百二十三万四千五百六十七"),
        ("¥12.50", "十二点五元"),
        ("$2", "两美元"),
        ("35%", "百分之三十五"),
        ("10-20%", "百分之十到二十"),
        ("-3", "负三"),
        ("气温-5℃", "气温零下五度"),
        ("-2~5°C", "零下两到五度"),
        ("38.5度", "三十八点五度"),
        ("跑了5km", "跑了五公里"),
        ("1/3", "三分之一"),
        ("3:2赢了", "三比二赢了"),
        ("13812345678", "幺三八, 幺二三四, 五六七八"),
        ("010-12345678", "零幺零, 幺二三四五六七八"),
        ("密码是2014", "密码是二零幺四"),
        ("打了120", "打了幺二零"),
        ("打了120分", "打了一百二十分"),
        ("302室", "三零二室"),
        ("G102", "G幺零二"),
        ("你说：“好，走吧！”真的吗？", "你说, 好, 走吧! 真的吗?"),
        ("苹果、梨……还有桃。", "苹果, 梨, 还有桃."),
        ("（顺便）看了《三体》。", "顺便, 看了 三体."),
    ],
)
def test_written_out(written, said):
    assert write_out(written) == said


@pytest.mark.parametrize("form", ["{}", "¥{}", "第{}", "{}%", "0.{}", "{}个"])
def test_a_huge_number_is_read_digit_by_digit(form):
    assert write_out(form.format("7" * 5000)).count("七") == 5000


def mandarin_phonemes(text):
    from piper.phonemize_espeak import EspeakPhonemizer

    return ["".join(sentence) for sentence in EspeakPhonemizer().phonemize("cmn", text)]


def test_pipers_phonemizer_pauses_at_the_punctuation():
    first, second = mandarin_phonemes(write_out("下雨了，我没出门。你呢？"))
    assert ", " in first
    assert first.endswith(".")
    assert second.endswith("?")


def test_pipers_phonemizer_gets_dates_and_counts_as_they_are_said():
    assert mandarin_phonemes(write_out("2026年买了2个")) == mandarin_phonemes("二零二六年买了两个")
    assert mandarin_phonemes("2026年买了2个") != mandarin_phonemes("二零二六年买了两个")
