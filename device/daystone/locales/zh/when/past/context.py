"""What the neighbouring characters say about whether something is a time."""

import re
from collections.abc import Iterator, Sequence

from daystone.locales.zh.when.past.numbers import NUMERALS, read_numerals
from daystone.when.past.digits import read_digits

_AFTER_A_WEEK = "(?:(?<=[上下这本个]周)|(?<=[上下这本个](?:星期|礼拜)))"
_NUMBER = "[0-9一二三四五六七八九十]"

# Chinese has no spaces, so most false matches straddle two words: 以前|天天, 晚上|月亮, 上周|一直.
LOOKALIKES = [
    # The first character ends another word.
    r"(?<=[以之目提从当眼面睡饭]前)[天年日晚]|(?<=[以之然最随背]后)[天年日]|(?<=[如至]今)[天年日]",
    r"(?<=[说证表聪发文透]明)[天年日晚早]|(?<=[过失]去)年|(?<=[不超经难错]过)年",
    r"(?<=[晚早马加路身网楼山])上(?=[周月年]|星期|礼拜)|(?<=[一楼剩留])下(?=[周月]|星期|礼拜)",
    r"(?<=[日根基课成笔记])本(?=[周月年日])|(?<=[附将接靠])近",
    r"(?<=[现正实存所])(?<![到至的年]现)在|(?<=[由关对终等属至用基处位在善便])于",
    # The last character starts another word.
    r"年(?=[轻龄级纪]|终[总奖])|月(?=[饼亮])|(?<=[上下本这])月(?=[光球子经])|周(?=围|杰伦)",
    r"(?<=[月年])(?:中(?=[午国文心学奖考医药])|初(?=[中次恋])|底(?=下(?!午)|线))(?!.[雨雪旬])",
    r"时(?=[间代尚装差光刻机常期不])|里(?=[面程边])|内(?=[容心部科])",
    rf"{_AFTER_A_WEEK}(?:一(?=[直起共定般样些切整家])|[一二三四五六](?=[次个遍]|天(?![气天])))",
    rf"{_AFTER_A_WEEK}(?:天(?=[气天])|日(?=[记程子常本]))",
    # Labels.
    rf"(?<={_NUMBER})(?:号(?=[线楼房门床厅馆位车码口院桌球])|日(?=[游元见三]))",
    # "Latest" and "nearest".
    r"最近(?=的?一[次回]|的(?:地铁|车站|医院|超市|路))|离[家我这那][们里儿]?最近",
    # Names.
    r"《[^《》]{1,20}》|五月天(?![气天])|清明上河图|今日头条|圣诞(?=树|老人|礼物|卡)",
]
_CLOCKS_AND_HABITS = [
    rf"每个?(?:周|星期|礼拜|月|年)的?(?:{_NUMBER}{{1,3}}|[日天末])|(?<=[一两])周(?={_NUMBER}[次天个])",
    r"(?<![0-9])[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?",
]
FALSE_FRIENDS = re.compile("|".join(_CLOCKS_AND_HABITS + LOOKALIKES))

# What may follow a time that is not also counting or numbering the next word.
_CONTINUATIONS = frozenset(
    "我你他她咱的那当这去到至做干有在是都发和跟与吃见过放假期早上中下晚怎呢吗了就也还以之前后左"
)
_NAMES_A_NUMBER = re.compile(rf"(?:[a-z第路街巷弄了有是共花约{NUMERALS}]|[0-9][-.]?)$")


def _is_pause(token: str) -> bool:
    return token in _CONTINUATIONS or not token.isalnum()


def supports(before: str, after: str) -> bool:
    return _is_pause(after.lstrip()[:1]) and not _NAMES_A_NUMBER.search(before)


def read_token(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int, object]]:
    if _is_pause(tokens[at]) and len(tokens[at]) <= 1:
        yield "pause", at, True
    yield from read_digits(tokens[at], at + 1)
    yield from read_numerals(tokens, at)
