"""Days to come, and repeats."""

from functools import partial

from daystone.locales.zh.when.future.clocks import AND, EARLY_MORNING
from daystone.locales.zh.when.past.dates import LUNAR, WEEK
from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.chinese_calendar import lunar_date
from daystone.when.future import due_time
from daystone.when.future.due_time import NIGHT, DueTime, Repeat, each, each_of, edge_day, merged, on_days
from daystone.when.past import times
from daystone.when.past.nested import LATE, nth_weekday, within
from daystone.when.past.relations import between, shifted
from daystone.when.past.times import TODAY, TOMORROW, Time, day_of_month, every, relative, trusted

EVERY = "(每[一]|每逢|每到|逢)"
MONTH = every(Unit.MONTH)


rules = Rules()

# These come before the diary's own readings of the same words, which look back.
rules.add("time", "(这[一]|本)[个]<inner:weekday>", partial(within, outer=relative(Unit.WEEK)))
rules.add("time", "这个<time>", due_time.upcoming)
rules.words("time", {"今天晚(些|点)[时候]": TODAY})
rules.add(
    "time", "下[一]个<time>", lambda time: due_time.upcoming(time, 1) if time.cycle is Unit.YEAR else None
)
rules.add(
    "time",
    "<time>[的][年|月]<side>",
    lambda time, side: edge_day(time, side) if time.size > Unit.WEEK else None,
)
rules.add("time", "<time:near_day>[,]<_:weekday>")
rules.add(
    "time",
    "<_:offset>[个]<_:weekday>[,](<date>|<date:marked_day>)",
    lambda date: None if date.doubtful else date,
)
rules.add("marked_day", "<day>", day_of_month)
rules.add("time", "<month:lunar_birth_month>月<day:any_day>", lunar_date)
rules.add("time", "年<side>", partial(edge_day, every(Unit.YEAR)))
rules.words("time", {"年(底|末|终)[的]最后一天": edge_day(every(Unit.YEAR), LATE)})
rules.add("time", "月<side>", partial(edge_day, MONTH))
rules.add("time", "<time>[的]<place>[个]工作日", due_time.working_day)
rules.add("time", "[再][过]<length>[以|之|过]后|[再]过<length>", partial(shifted, direction=1))
rules.add(
    "time",
    "<time>[的]<direction>一天",
    lambda time, direction: shifted(times.length(Unit.DAY, 1), direction, time),
)
# So that it is refused, and not left out.
rules.add(
    "time",
    "<month:number>月<day:number>(日|号)",
    lambda month, day: times.month_and_day(month, day) if month > 12 or day > 31 else None,
)
rules.add(
    "time", "<number>号", lambda number: times.doubted(day_of_month(number)) if 31 < number < 40 else None
)
rules.add("lunar", f"{LUNAR}[的]<month>[的]<day:any_day>|<month><day:any_day>\\({LUNAR}\\)", lunar_date)

rules.add("in_month", "<day:number>(号|日)", day_of_month)
rules.add("in_month", "<place>(天|日)", due_time.month_day)
rules.add("in_month", "<place>[个]工作日", partial(due_time.working_day, time=MONTH))
rules.add(
    "in_month",
    "<place>[个]<inner:weekday>",
    lambda place, inner: nth_weekday(place, inner, MONTH) if abs(place) < 6 else None,
)
rules.add("in_month", "[月]<side>", partial(edge_day, MONTH))
rules.series("month_days", "in_month", f"[{AND}]")
rules.add(
    "month_days", f"<number>{AND}<month_days>", lambda number, month_days: (day_of_month(number), *month_days)
)

rules.add(
    "week_days",
    f"<first:weekday>(到|至|-)[{WEEK}]<last:day_of_week>",
    lambda first, last: (between(first, last),),
)
rules.series("week_days", "weekday", f"[{AND}][每]")
rules.add(
    "week_days",
    f"<week_days>[{AND}]<weekday:short_weekday><_:pause>",
    lambda week_days, weekday: (*week_days, weekday),
)
rules.words("short_weekday", {name: times.weekdays(index) for index, name in enumerate("二三四五六日", 1)})
rules.words(
    "week_days",
    {
        f"{WEEK}135": tuple(map(times.weekdays, (0, 2, 4))),
        f"{WEEK}246": tuple(map(times.weekdays, (1, 3, 5))),
    },
)
rules.words("week_days", {"工作日|上班日|平日": (times.WORKING_WEEK,), "双休日": (times.WEEKEND,)})

rules.add("lunar_days", "<lunar_day>", lambda lunar_day: (lunar_day,))
rules.words("lunar_days", {"初一十五": (1, 15)})
rules.add("lunar_days", f"<lunar_days>[{AND}]<any_day>", lambda lunar_days, any_day: (*lunar_days, any_day))
rules.add("any_lunar_days", "<lunar_days>")
rules.add("any_lunar_days", "<any_day>", lambda any_day: (any_day,))


@rules.reads(
    "repeat",
    f"{EVERY}[[个]月[的]]<days:lunar_days>",
    f"({LUNAR}[的]{EVERY}[[个]月]|{EVERY}([个]月[的]{LUNAR}|[个]{LUNAR}[月]))[的]<days:any_lunar_days>",
)
def _each_lunar_month(days: tuple[int, ...]) -> DueTime:
    return DueTime(repeat=Repeat(Unit.MONTH, lunar_days=days))


rules.add("repeat", f"{EVERY}[个][{WEEK}[的]]<days:week_days>", each_of)
rules.add("repeat", f"{EVERY}[个]{WEEK}[的]<day_of_week>", lambda day_of_week: each_of((day_of_week,)))
rules.add(
    "repeat",
    f"([每]隔[一][个]|每(两|2)[个]){WEEK}[的]<days:week_days>|[每]隔[一][个]<days:week_days>|每(两|2)个<days:week_days>",
    partial(each_of, interval=2),
)
rules.words("repeat", {"工作日|上班日": each_of((times.WORKING_WEEK,))})
rules.add("any_unit", "<unit>")
rules.words("any_unit", {"月": Unit.MONTH})
rules.add("period", "每[一]<unit:any_unit>|每<interval:amount><unit:any_unit>", each)


@rules.reads("period", "[每]隔[<amount>]<unit:any_unit>")
def _with_a_gap(unit: Unit, amount: float = 1) -> DueTime | None:
    """隔一天 leaves a day out, but 每隔三天 is commonly every third day."""
    return each(unit, 2 if amount == 1 and unit <= Unit.WEEK else amount)


rules.words("period", {"天天": each(Unit.DAY), "年年": each(Unit.YEAR), "月月": each(Unit.MONTH)})
rules.add("repeat", "<period>[一次]")
rules.add(
    "repeat",
    "(每|一)<any_unit><number>次",
    lambda any_unit, number: DueTime(repeat=Repeat(any_unit, times=number)),
)
rules.add("repeat", f"{EVERY}<time>", lambda time: each_of((time,)))


rules.add(
    "repeat", "<repeat:period>[的](<month_days>|<month_days:bare_day><_:pause>)", due_time.each_month_on
)
rules.add("bare_day", "<number>", lambda number: (day_of_month(number),))
rules.add(
    "repeat",
    "每年<side>",
    lambda side: DueTime(repeat=Repeat(Unit.YEAR), days=(edge_day(every(Unit.YEAR), side) or TODAY,)),
)
rules.add("piece", "<repeat>[都]")
rules.words(
    "piece",
    {
        "今早|今晨": DueTime(days=(TODAY,), day_parts=(EARLY_MORNING,)),
        "今晚[上]|今夜": DueTime(days=(TODAY,), day_parts=(NIGHT,)),
        "明早[上]|明晨": DueTime(days=(TOMORROW,), day_parts=(EARLY_MORNING,)),
        "明晚[上]": DueTime(days=(TOMORROW,), day_parts=(NIGHT,)),
        "每晚[上]|每夜": DueTime(repeat=Repeat(Unit.DAY), day_parts=(NIGHT,)),
        "每早[上]": DueTime(repeat=Repeat(Unit.DAY), day_parts=(EARLY_MORNING,)),
        "这[个]时候|这个时间|这个点[儿]|同一时间|老时间": DueTime(same_hour=True),
    },
)
rules.add(
    "piece", "每[个]<day_parts>", lambda day_parts: DueTime(repeat=Repeat(Unit.DAY), day_parts=day_parts)
)
rules.add(
    "piece",
    "<time>晚<_:pause>",
    lambda time: DueTime(days=(time,), day_parts=(NIGHT,)) if time.cycle is Unit.WEEK else None,
)
rules.add(
    "piece",
    f"[从]<first:weekday>(到|至)[{WEEK}]<last:day_of_week>",
    lambda first, last: each_of((between(first, last),)),
)
rules.add(
    "piece", "<days:week_days>|<days:month_days>", lambda days: on_days(*days) if len(days) > 1 else None
)
rules.add(
    "piece",
    "<offset>[个]<days:week_days>",
    lambda offset, days: (
        merged(on_days(relative(Unit.WEEK, offset)), on_days(*days)) if len(days) > 1 else None
    ),
)


@rules.reads("piece", "<time>[[之|以]前]")
def _on_a_day(time: Time) -> DueTime | None:
    return None if time.doubtful and time.size > Unit.DAY else on_days(time)


rules.add("piece", "<time>(那[一]天|当天|这天)", lambda time: on_days(trusted(time)))
