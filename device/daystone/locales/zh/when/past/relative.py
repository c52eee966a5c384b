"""Times counted from today or from another time."""

from functools import partial

from daystone.locales.zh.when.past.dates import WEEK
from daystone.when.calendar import Unit, step
from daystone.when.chart_parser import Rules
from daystone.when.past import times
from daystone.when.past.nested import at_hours, within
from daystone.when.past.relations import beside, counted_from, echoed, in_cycle, shifted
from daystone.when.past.times import TODAY, YESTERDAY, Length, Time, length, past, recent, relative

_DAYS = {"大大前天": -4, "大前天": -3, "前天|前日": -2, "昨天|昨日|昨儿[个]": -1}
_DAYS |= {"今天|今日|本日|今儿[个]": 0, "明天|明日|明儿[个]": 1, "后天|后日": 2, "大后天": 3}
_YEARS = {"大前年": -3, "前年": -2, "去年|上[一]年[度]|前一年": -1, "今年|本年[度]|这一年": 0}
_YEARS |= {"明年|下一年": 1, "后年": 2, "大后年": 3}

rules = Rules()

rules.words(
    "hours",
    {
        "早上|早晨|上午|清晨|一早": times.MORNING,
        "中午": times.NOON,
        "下午|午后": times.AFTERNOON,
        "傍晚|黄昏": (17, 20),
        "晚上|晚间|夜里|夜间|夜晚": times.NIGHT,
        "深夜|半夜": (22, 28),
        "白天": (4, 18),
    },
)
rules.words(
    "offset", {"上上上": -3, "上上": -2, "上[一]|前一": -1, "这[一]|本|今": 0, "下[一]": 1, "下下": 2}
)
rules.words("direction", {"[以|之]前": -1, "[以|之]后": 1})

rules.words("near_day", {name: relative(Unit.DAY, offset) for name, offset in _DAYS.items()})
rules.words("near_year", {name: relative(Unit.YEAR, offset) for name, offset in _YEARS.items()})
rules.add("near_period", f"<offset>[个]{WEEK}", lambda offset: relative(Unit.WEEK, offset))
rules.add("near_period", "<offset>[个]月[份]", lambda offset: relative(Unit.MONTH, offset))
rules.add("near_period", "<offset>[个]季度", lambda offset: relative(Unit.QUARTER, offset))
rules.add("near_period", "<offset>个半年", lambda offset: relative(Unit.HALF_YEAR, offset))
rules.add("time", "<time:near_day>|<time:near_year>|<time:near_period>")
rules.add("time", "<offset>[个]<time:weekday>", in_cycle)
rules.add("time", "(上[一]个|刚过去的[这个])<inner:time>", partial(counted_from, turns=-1))
rules.add("time", "这个<time>", partial(in_cycle, offset=0))
rules.add("time", "今<time:season>", partial(in_cycle, offset=0))
rules.add(
    "time", "<outer:named_year><inner:season><_:pause>|<outer:near_year><inner:season><_:pause>", within
)

rules.add("present", "<time:near_day>|<time:near_period>")
rules.words(
    "present",
    {"这[个]时候|这[个]时间|这会儿|此时|此刻|这[一]天|同一天|同期|现在": TODAY, "同月": relative(Unit.MONTH)},
)
rules.add("time", "<time>[的]<present>", echoed)

rules.words(
    "time",
    {
        "今早|今晨": at_hours(TODAY, times.MORNING),
        "今晚|今夜": at_hours(TODAY, times.NIGHT),
        "昨晚[上]|昨夜": at_hours(YESTERDAY, times.NIGHT),
        "昨早": at_hours(YESTERDAY, times.MORNING),
        "前晚": at_hours(relative(Unit.DAY, -2), times.NIGHT),
        "明早": at_hours(times.TOMORROW, times.MORNING),
        "明晚": at_hours(times.TOMORROW, times.NIGHT),
        "刚才": TODAY,
        "前一天": YESTERDAY,
        "(历史上|往年|那年|当年|以前|过去|每年|历年)[的](今天|今日|这一天|这个时候)": times.ON_THIS_DAY,
        "最近|近来|近期|近日|[最近]这(段时间|些天|些日子|阵子|一阵子)|最近一段时间": recent(13),
        "前(几|两|些)天|前几日": recent(7, 1),
        "[最近]这两天": recent(2),
        "前[一](段时间|阵子|阵)|前些(日子|时候)|前不久|不久[以|之]前": recent(45, 3),
    },
)
rules.add("time", "<time>[的][那天|当天]<hours>", at_hours)
rules.add("time", "<time>(晚|夜)<_:pause>", partial(at_hours, hours=times.NIGHT))


@rules.reads("time", "<time>[的]凌晨")
def _small_hours(time: Time) -> Time | None:
    """They belong to the diary day before."""
    return at_hours(beside(Unit.DAY, -1, time), (24, 28)) if time.size is Unit.DAY else None


rules.add("time", "<length>[以|之]前", partial(shifted, direction=-1))
# In a story, 三天后 counts from the last event and not from today.
rules.add("time", "<length>[以|之]后", lambda length: times.doubted(shifted(length, 1)))


@rules.reads("time", "<time>[的]<direction><length>")
def _from_a_day(time: Time, direction: int, length: Length) -> Time | None:
    """春节前三天. After a month or a year the same words pick its first days instead."""
    return shifted(length, direction, time) if time.size is Unit.DAY else None


rules.add(
    "time",
    "<time>[的]<direction>[的][那个]<inner:weekday>",
    lambda time, direction, inner: counted_from(inner, direction, time),
)
rules.add("time", "<time>[的]前(夕|夜)", partial(beside, Unit.DAY, -1))
rules.add(
    "time",
    "<time>[的](第二天|次日)",
    lambda time: beside(Unit.DAY, 1, time) if time.size is Unit.DAY else None,
)


rules.add("time", "((过去|最近)[的][这]|近|这)<length>|<length>(以来|来<_:pause>|之内|以内)", past)
rules.add("time", "(未来|接下来|今后)[的]<length>", times.coming)
rules.add("time", "(最近|近|过去)<number>月", lambda number: past(length(Unit.MONTH, number)))


@rules.reads("time", "(前|上)<length>")
def _previous_length(length: Length) -> Time | None:
    """上半年 and 前半个月 are first halves, not the time up to today."""
    is_half = length.most in (step(Unit.YEAR, 0.5), step(Unit.MONTH, 0.5))
    return None if is_half else past(length)
