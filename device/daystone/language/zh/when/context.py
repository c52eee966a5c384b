"""What the neighbouring characters say about whether something is a time."""

import re
from collections.abc import Iterator, Sequence

from daystone.language.time_digits import read_digits
from daystone.language.zh.when.numbers import NUMERALS, read_numerals

_AFTER_A_WEEK = "(?:(?<=[上下这本个]周)|(?<=[上下这本个](?:星期|礼拜)))"

# Chinese has no spaces, so most false matches straddle two words: 以前|天天, 晚上|月亮, 上周|一直.
FALSE_FRIENDS = re.compile(
    "|".join(
        [
            r"(?<![0-9])[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?",
            r"(?<=[以之目提从当眼面]前)[天年日晚]|(?<=[以之然最随背]后)[天年日]",
            r"(?<=[说证表聪发文透]明)[天年日晚早](?=[气才生下轻龄期子记])|(?<=[如至]今)[天年日]",
            r"(?<=[过失]去)年|(?<=[不超经难错]过)年|(?<=[去上下前后今明本过]年)[轻龄级纪]",
            r"(?<=[去上下前后本过])年(?=[轻龄级纪])|年(?=终[总奖])",
            r"(?<=[晚早马加路身网楼山])上(?=[周月年]|星期|礼拜)|(?<=[一楼剩留])下(?=[周月]|星期|礼拜)",
            r"(?<=[日根基课成笔记])本(?=[周月年日])",
            r"(?<=[上下本这])月(?=[亮饼光球子经])|(?<=[上下本这])周(?=[围边杰到期]五?[^一二三四五六日周星])(?!到)",
            r"(?<=月)[底初中](?=[下次恋间午国文心学奖暑旬](?<![间旬]))|(?<=年)中(?=[午国文心学奖秋元考])",
            r"(?<=[月年])初(?=中|[次恋])|(?<=[今昨前明])日(?=头条|黄花)",
            rf"{_AFTER_A_WEEK}一(?=直|起|共|定|般|样|些|切|整|家|口气)",
            rf"{_AFTER_A_WEEK}[一二三四五六](?=[次个遍]|天(?![气天]))",
            rf"{_AFTER_A_WEEK}(?:天(?=[气天])|日(?=[记程子常本]))",
            r"每个?(?:周|星期|礼拜|月|年)的?[0-9一二三四五六七八九十日天末]{0,3}",
            r"(?<=[一两四])周(?=[一二三四五六][次天个])|(?<=周)[一二三四五六](?=[十百千万](?![一二]?点))",
            r"五月天(?![气天])|清明上河图|(?<=[一二三四五六七八九十0-9])月(?=[饼亮])",
            r"(?<=[0-9一二三四五六七八九十])号(?=[线楼房门床厅馆位机车码口院桌球选病电文公])",
            r"(?<=[0-9一二三四五六七八九十])日(?=[游元])|(?<=[现正实存自所还都])在|(?<=[由关对终等属至])于",
            r"最近(?=的?一[次回]|的(?:地铁|车站|医院|超市|路))|离[^，。,.]{0,6}最近",
            r"(?<=[春夏秋冬])天(?=天)|时(?=[间代尚差光刻机常期不])|里(?=[面程边])|内(?=[容心部科])",
            r"圣诞(?=树|老人|礼物|卡)|国庆(?=说|哥)",
        ]
    )
)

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
