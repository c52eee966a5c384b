"""Mandarin as it is read aloud."""

import re

from cn2an import an2cn

from daystone.text import numerals
from daystone.text.numerals import CLOCK, DASH, DAY, ISO_DATE, MONTH, NUMBER, PHONE, rule

_HAN = r"\u3400-\u9fff"
# A lone 2 before one of these counts things and is 两. Before 月, 号, 楼 or 年级 it names one and is 二.
_MEASURES = (
    r"年(?!级)|点|[个天周次条位人只本件张杯瓶碗块元毛角岁遍趟场部首篇封辆台双对份斤米克吨升里倍"
    r"种家口名顿节门间把片颗粒棵朵支根盒包袋箱套句段页圈步站晚夜下秒分度百千万亿]"
    r"|小时|星期|礼拜|公[里斤]|[厘毫][米升克]|[美欧日]元|英[镑里]|平[方米]|多"
)
_CODE_WORDS = "电话|手机号|号码|密码|验证码|取件码|邮编|分机|[编单卡账尾房工学]号|(?:房间|门牌|车牌)号?"
_CURRENCIES = {"¥": "元", "$": "美元", "€": "欧元", "£": "英镑"}
_UNITS = {"km": "公里", "cm": "厘米", "mm": "毫米", "kg": "公斤", "mg": "毫克", "ml": "毫升", "min": "分钟"}
_UNITS |= {"m²": "平方米", "m³": "立方米", "m": "米", "g": "克", "h": "小时"}
_UNITS |= {"°C": "度", "°F": "华氏度", "°": "度"}
_SIGNS = {"&": "和", "+": "加", "=": "等于", "×": "乘", "÷": "除以", "<": "小于", ">": "大于"}
_SIGNS |= {"²": "的平方", "³": "的立方", "%": "百分号"}
# eSpeak's phonemizer, which Piper uses too, pauses only at an ASCII mark with a space after it.
_PAUSES = dict.fromkeys("，、,（）()…—～~:", ",") | {"。": ".", "？": "?", "！": "!", "；": ";"}


def write_out(text: str) -> str:
    """The text with its numbers, dates, times and signs in characters, and punctuation that gives pauses."""
    return numerals.rewritten(text, _RULES)


def _digits(digits: str) -> str:
    return digits.translate(str.maketrans("0123456789", "零一二三四五六七八九"))


def _code(written: str) -> str:
    """Digit by digit, with 幺 for one because 一 and 七 sound alike."""
    return ",".join(_digits(group).replace("一", "幺") for group in re.findall(r"\d+", written))


def _number(written: str, counted: bool = False) -> str:
    whole, _, fraction = written.replace(",", "").partition(".")
    if written == "2" and counted:
        return "两"
    if not numerals.is_quantity(whole, 15 if counted or "," in written or whole.endswith("000") else 6):
        said = _digits(whole)
    else:
        said = re.sub("^二(?=[百千万亿])|(?<=[万亿零])二(?=千)", "两", an2cn(whole))
    return f"{said}点{_digits(fraction)}" if fraction else said


def _small(written: str) -> str:
    return str(an2cn(int(written)))


def _minutes(written: str) -> str:
    return f"零{_small(written)}" if written[0] == "0" and written != "00" else _small(written)


def _clock(match: re.Match[str]) -> str:
    hour, minute, second = match[1], match[2], match[3] or "00"
    said = _number(str(int(hour)), counted=True) + "点"
    if second != "00":
        return f"{said}{_minutes(minute)}分{_minutes(second)}秒"
    return said if minute == "00" else f"{said}{_minutes(minute)}分"


def _percent(match: re.Match[str]) -> str:
    low = f"{_number(match[1])}到" if match[1] else ""
    return f"百分之{low}{_number(match[2])}"


def _pause(match: re.Match[str]) -> str:
    """One mark for a run of them, the strongest."""
    marks = {_PAUSES.get(mark, mark) for mark in match[0]}
    return next(mark for mark in "?!.;," if mark in marks) + " "


_RULES = (
    rule(rf"(?<=[{_HAN}]) ++(?=[-+¥$]?\d)|(?<=[\d%]) ++(?=[{_HAN}])", ""),
    rule(r"(?<=\d)[-–~～](?=[12]\d{3}-\d\d-\d\d)", "到"),
    rule(ISO_DATE, lambda m: f"{_digits(m[1])}年{_small(m[3])}月{_small(m[4])}日"),
    rule(PHONE, lambda m: f"加{_code(m[0])}" if m[0].startswith("+") else _code(m[0])),
    rule(r"(?<![\d.])1[3-9]\d{9}(?![\d元块])", lambda m: _code(f"{m[0][:3]} {m[0][3:7]} {m[0][7:]}")),
    rule(
        rf"((?:{_CODE_WORDS})(?:是|为|改成了?|: ?)?)(\d{{3,}}+)(?!{_MEASURES})", lambda m: m[1] + _code(m[2])
    ),
    rule(rf"(?<=打)(了?)(11[049]|12[02])(?!\d|{_MEASURES})", lambda m: m[1] + _code(m[2])),
    rule(r"(?<!\d)\d{3,4}(?=室|房间|号房|路公交|次列车|航班)|(?<=[A-Z])\d{3,}", lambda m: _code(m[0])),
    rule(r"(?<![\d-])\d++(?:-\d++){2,}", lambda m: ",".join(map(_number, m[0].split("-")))),
    rule(rf"(?:(?<=[\d%°])|(?<=°[CF])){DASH}(?=[-¥$]?\d)|(?<=[年月日号点])[-–—~～](?=\d)", "到"),
    rule(r"(?<![\d.])([12]\d{3})(?=[到至][12]\d{3}年)", lambda m: _digits(m[1])),
    # 2000年前 and 5000年 are lengths of time.
    rule(
        r"(?<![\d.,])(?![12]000年(?:前|的?历史))([12]\d{3}|0\d|[89]\d(?=年\d+月))(?=年)",
        lambda m: _digits(m[1]),
    ),
    rule(r"(?<!\d)\d0(?=后(?![来面]))", lambda m: _digits(m[0])),
    rule(rf"(?<![\d.])(?:{MONTH}(?=月)|{DAY}(?=[日号]))", lambda m: _small(m[0])),
    rule(CLOCK + "分?", _clock),
    rule(r"(?<![\d.])0(\d)(?=[点时])", r"\1"),
    rule(r"(?<=点)(?:0\d(?!\d)|2(?=分))", lambda m: _minutes(m[0])),
    rule(r"(?<![0-9A-Za-z])-(?=\d[\d.]{0,5}(?:到-?\d[\d.]{0,5})? ?(?:°|度|摄氏度))", "零下"),
    rule(r"(?<![0-9A-Za-z-])-(?=[¥$€£]?\d)", "负"),
    rule(rf"(?:({NUMBER})到)?({NUMBER}) ?%", _percent),
    rule(rf"([¥$€£]) ?({NUMBER}(?:到{NUMBER})?[万亿]?)元?", lambda m: m[2] + _CURRENCIES[m[1]]),
    rule(r"(?<=\d)\.00(?=[元美欧英块])|(?<=\d\.\d)0(?=[元美欧英块])", ""),
    rule(rf"(?<=\d) ?({'|'.join(_UNITS)})(?![A-Za-z])", lambda m: _UNITS[m[1]]),
    rule(r"(?<![\d/.])([1-9]\d?)/([2-9]|10)(?![\d/])", lambda m: f"{_small(m[2])}分之{_small(m[1])}"),
    rule(r"(?<=\d):(?=\d)", "比"),
    rule(r"(?<=\d)/(?=\d)", ","),
    rule(r"(?<![\d.])\d++(?:\.\d++){2,}", lambda m: "点".join(map(_number, m[0].split(".")))),
    rule(rf"(?:(?<=[第周初])|(?<=星期|礼拜))(?<![一两每这上下]周)({NUMBER})", lambda m: _number(m[1])),
    rule(rf"({NUMBER})(?=(?:[到至]\d{{1,4}})?(?:{_MEASURES}))", lambda m: _number(m[1], counted=True)),
    rule(NUMBER, lambda m: _number(m[0])),
    rule(f"[{''.join(_SIGNS)}]", lambda m: _SIGNS[m[0]]),
    rule("〇", "零"),
    rule('[“”‘’「」『』《》〈〉【】"#·]', " "),
    rule(rf"(?:[{''.join(_PAUSES)}?!;]|\.(?![A-Za-z]))(?:[{''.join(_PAUSES)}?!;.]|\s)*+", _pause),
    rule(r" (?=[,.?!;] )|^\s*, ", ""),
)
