"""The Chinese names of holidays and solar terms."""

from daystone.when import festivals
from daystone.when.chart_parser import Rules
from daystone.when.chinese_calendar import before_new_year, lunar_date, solar_term
from daystone.when.festivals import chinese_break, festive, offset
from daystone.when.past.nested import within
from daystone.when.past.times import doubted, month_and_day

_HOLIDAYS = {
    "元旦[节]|新年": month_and_day(1, 1),
    "[西方]情人节": month_and_day(2, 14),
    "[国际][三八][劳动]妇女节|三八节|女神节": month_and_day(3, 8),
    "植树节": month_and_day(3, 12),
    "白色情人节": month_and_day(3, 14),
    "[国际|世界]消费者权益[保护]日": month_and_day(3, 15),
    "愚人节": month_and_day(4, 1),
    "[世界]地球日": month_and_day(4, 22),
    "世界读书日": month_and_day(4, 23),
    "[五一][国际]劳动节|五一节": month_and_day(5, 1),
    "[五四|中国]青年节": month_and_day(5, 4),
    "[国际]护士节": month_and_day(5, 12),
    "[六一][国际]儿童节|六一节": month_and_day(6, 1),
    "世界无烟日": month_and_day(5, 31),
    "世界环境日": month_and_day(6, 5),
    "[七一]建党节": month_and_day(7, 1),
    "[八一]建军节": month_and_day(8, 1),
    "教师节": month_and_day(9, 10),
    "抗[日]战[争]胜利[纪念]日": month_and_day(9, 3),
    "[十一]国庆[节]": month_and_day(10, 1),
    "万圣夜|万圣节[前夜]": month_and_day(10, 31),
    "双十一|双11|光棍节": month_and_day(11, 11),
    "国家公祭日": month_and_day(12, 13),
    "双十二|双12": month_and_day(12, 12),
    "平安夜|圣诞夜": month_and_day(12, 24),
    "圣诞[节]": month_and_day(12, 25),
    "跨年[夜]": month_and_day(12, 31),
    "母亲节": festivals.MOTHERS_DAY,
    "父亲节": festivals.FATHERS_DAY,
    "感恩节": festivals.THANKSGIVING,
    "黑色星期五": festivals.BLACK_FRIDAY,
    "复活节": festivals.EASTER,
    "[耶稣]受难(日|节)": festivals.GOOD_FRIDAY,
    "逾越节": festivals.PASSOVER,
    "光明节": festivals.HANUKKAH,
    "斋月": festivals.RAMADAN,
    "开斋节": festivals.EID_AL_FITR,
    "古尔邦节|宰牲节": festivals.EID_AL_ADHA,
    "排灯节": festivals.DIWALI,
    "除夕[夜]|[大]年三十[儿]|大年夜|腊月三十": festivals.LUNAR_NEW_YEARS_EVE,
    "春节|(农历|中国)新年|[大]年初一": festivals.LUNAR_NEW_YEAR,
    "过年": offset(festivals.LUNAR_NEW_YEARS_EVE, 0, 8),
    "小年[夜]": before_new_year(23),
    "元宵[佳]节|上元节": festivals.LANTERN_FESTIVAL,
    "龙抬头": lunar_date(2, 2),
    "上巳节": lunar_date(3, 3),
    "寒食节": offset(festivals.QINGMING, -1),
    "清明[节]": festivals.QINGMING,
    "端午[节]|端阳节": festivals.DRAGON_BOAT_FESTIVAL,
    "七夕[节|情人节]|乞巧节": festivals.QIXI,
    "中元节|鬼节|七月半": festivals.GHOST_FESTIVAL,
    "中秋[节|佳节]": festivals.MID_AUTUMN_FESTIVAL,
    "重阳[节]": festivals.DOUBLE_NINTH_FESTIVAL,
    "寒衣节": lunar_date(10, 1),
    "下元节": lunar_date(10, 15),
    "腊八[节]": festivals.LABA_FESTIVAL,
    "冬至[节]": solar_term(23),
}
# Also plain numbers, or a dumpling.
_SHORT_NAMES = {
    "五一": month_and_day(5, 1),
    "六一": month_and_day(6, 1),
    "十一": month_and_day(10, 1),
    "元宵": festivals.LANTERN_FESTIVAL,
}
_SOLAR_TERMS = (
    "小寒 大寒 立春 雨水 惊蛰 春分 清明 谷雨 立夏 小满 芒种 夏至 "
    "小暑 大暑 立秋 处暑 白露 秋分 寒露 霜降 立冬 小雪 大雪 冬至"
)
_ALSO_WEATHER_OR_NAMES = ("雨水", "小满", "白露", "小雪", "大雪")

rules = Rules()
rules.words("holiday", {name: festive(time) for name, time in _HOLIDAYS.items()})
rules.words("short_holiday", {name: festive(time) for name, time in _SHORT_NAMES.items()})
rules.add("time", "<holiday>")
# After it, or 农历新年 would be read as 新年.
rules.add("time", "农历<holiday>")
rules.add("time", "<time:date><_:holiday>", festive)
rules.add("time", "<time:short_holiday><_:pause>", doubted)
rules.add("time", "(<time:holiday>|<time:short_holiday>)(假期|长假|小长假|黄金周|放假|期间)", chinese_break)

for _index, _name in enumerate(_SOLAR_TERMS.split()):
    rules.words("solar_term", {_name: solar_term(_index)})
    rules.words(
        "time", {_name + ("节气" if _name in _ALSO_WEATHER_OR_NAMES else "[节气]"): solar_term(_index)}
    )
rules.add("time", "<outer:named_year>[的]<inner:solar_term>", within)
