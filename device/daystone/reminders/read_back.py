"""Says a schedule back, in the words of when/reminders.toml."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, takewhile

from daystone.reminders.locale_files import due_module, reminder_words
from daystone.text.language import Language
from daystone.when.future.recurrence import Rule
from daystone.when.future.schedule import Schedule

# More than this many of anything are not read out one by one.
_MOST_LISTED = 4


def name_time(due: datetime, language: Language, now: datetime) -> str:
    """Such as "tomorrow, Saturday 2 January, at 3 pm"."""
    return _ReadBack(language, now).moment(due.astimezone(now.tzinfo) if due.tzinfo else due)


def describe(schedule: Schedule, language: Language, now: datetime) -> str:
    """Such as "every Monday at 9 am, starting on 4 January"."""
    read_back, zone = _ReadBack(language, now), now.tzinfo or UTC
    coming, first = schedule.after(now, zone), schedule.first(zone)
    if not schedule.repeats:
        return read_back.moment(first or schedule.start)
    said = read_back.pattern(schedule)
    if coming is None:
        return read_back.say("over", repeat=said or read_back.say("irregular"))
    if said is None:
        rings = list(islice(schedule.rings_after(now, zone), _MOST_LISTED + 1))
        if len(rings) <= _MOST_LISTED:
            return read_back.listed(map(read_back.moment, rings))
        return read_back.say("next_time", repeat=read_back.say("irregular"), time=read_back.moment(coming))
    if schedule.zone and coming.utcoffset() != coming.astimezone(schedule.home(zone)).utcoffset():
        said = read_back.say("in_zone", repeat=said, zone=schedule.zone.split("/")[-1].replace("_", " "))
    elif coming.time() == schedule.start.time() and not read_back.has_many_hours(schedule):
        phrase = "starting" if coming == first and not (schedule.added or schedule.excluded) else "next_day"
        return read_back.say(phrase, repeat=said, day=read_back.day(coming.date()))
    return read_back.say("next_time", repeat=said, time=read_back.moment(coming))


class _ReadBack:
    def __init__(self, language: Language, now: datetime) -> None:
        self.language = language
        self.now = now
        self.names = due_module(language)

    def say(self, phrase: str, /, **values: object) -> str:
        return reminder_words(self.language).say[phrase].format(**values)

    def listed(self, items: Iterable[str]) -> str:
        *others, last = items
        return self.say("and", others=self.say("comma").join(others), last=last) if others else last

    def day(self, day: date) -> str:
        return self.names.short_day(day, self.now.date())

    def moment(self, at: datetime) -> str:
        day = self.names.day(at.date(), self.now.date())
        return self.say("moment", day=day, clock=self.names.clock(at.time()))

    def has_many_hours(self, schedule: Schedule) -> bool:
        rule = Rule.parse(schedule.rule, UTC) if schedule.rule else Rule("DAILY")
        return bool(rule.step_minutes or rule.hours or rule.minutes)

    def pattern(self, schedule: Schedule) -> str | None:
        """None when it is too intricate to say."""
        rule = None
        if lunar := schedule.lunar:
            days = self.names.lunar(lunar)
            if count := lunar.days_before:
                amount = self.language.dates.amount(abs(count), "day")
                days = self.say("days_before" if count > 0 else "days_after", days=days, amount=amount)
            said: str | None = self.say("at", days=days, clock=self.names.clock(schedule.start.time()))
        elif schedule.rule:
            rule = Rule.parse(schedule.rule, schedule.home(self.now.tzinfo or UTC))
            said = self._rule(rule.filled(schedule.start), schedule.start)
        else:
            return None
        if said and rule and rule.until:
            last = self.moment(rule.until) if rule.step_minutes and rule.until.second != 59 else None
            # "For a week" ends just before a ring, whose day must not be named.
            day = rule.until - timedelta(rule.until.time() < schedule.start.time() and not rule.hours)
            named = last or self.day(day.date())
            said = self.say("until", repeat=said, day=named.removeprefix(self.say("on")))
        if said and rule and rule.count:
            phrase = "twice" if rule.count == 2 else "count"
            said = self.say(phrase, repeat=said, count=rule.count) if rule.count > 1 else None
        ahead = self.now.replace(tzinfo=None)
        if said and any(wall > ahead for wall in (*schedule.added, *schedule.excluded)):
            return self.say("with_exceptions", repeat=said)
        return said

    def _rule(self, rule: Rule, start: datetime) -> str | None:
        unit = rule.frequency.lower()
        every = self.say(f"every_{unit}" if rule.interval == 1 else f"each_{unit}", count=rule.interval)
        if rule.weeks or rule.year_days:
            return None
        if rule.step_minutes:
            if replace(rule, weekdays=(), count=None, until=None) != Rule(rule.frequency, rule.interval):
                return None
            phrase = "steps_on" if rule.weekdays else "steps"
            return self.say(phrase, every=every, days=rule.weekdays and self._on_weekdays(rule))
        times = self._times(rule, start)
        days = self._in_week(rule, every) if unit in ("daily", "weekly") else self._in_month(rule, every)
        if not (days and times):
            return None
        clocks = list(map(self.names.clock, times))
        if clocks[_MOST_LISTED:]:
            return self.say("many_clocks", days=days, count=len(clocks), first=clocks[0], last=clocks[-1])
        is_spaced = unit == "daily" and rule.interval > 1 and not clocks[1:]
        return self.say("spaced_at" if is_spaced else "at", days=days, clock=self.listed(clocks))

    def _times(self, rule: Rule, start: datetime) -> list[time]:
        """Those of a day, or none if the days differ."""
        if not (rule.hours or rule.minutes):
            return [start.time()]
        rings = list(islice(replace(rule, count=None, until=None).rings(start, start), 1500))
        days: dict[date, list[time]] = {}
        for ring in takewhile(lambda ring: ring.date() < rings[-1].date(), rings):
            days.setdefault(ring.date(), []).append(ring.time())
        # The first day may be cut short by the start.
        times, *others = list(days.values())[1:] or [[]]
        return times if all(other == times for other in others) else []

    def _weekdays(self, rule: Rule) -> str:
        days = [day for _, day in rule.weekdays]
        return self.say("weekdays") if days == [*range(5)] else self.listed(map(self.names.weekday, days))

    def _on_weekdays(self, rule: Rule) -> str:
        days = self._weekdays(rule)
        return self.say("from_weekdays" if days == self.say("weekdays") else "on_weekdays", days=days)

    def _in_week(self, rule: Rule, every: str) -> str | None:
        if rule.months or rule.month_days or (rule.positions and not rule.hours):
            return None
        if not rule.weekdays:
            return every
        if rule.positions and max(rule.positions) <= len(rule.hours) * len(rule.minutes or "1") * (
            len(rule.weekdays) - 1 if rule.frequency == "WEEKLY" else 0
        ):
            return None
        if rule.interval > 1:
            is_weekly = rule.frequency == "WEEKLY"
            return self.say("weeks_on", every=every, days=self._on_weekdays(rule)) if is_weekly else None
        if len(rule.weekdays) == 7:
            return self.say("every_daily")
        return self.say("every_weekday", days=self._weekdays(rule))

    def _in_month(self, rule: Rule, every: str) -> str | None:
        is_yearly = rule.frequency == "YEARLY"
        places = self._places(rule)
        if not places or len(places) > _MOST_LISTED or (is_yearly and not rule.months):
            return None
        if rule.positions and (rule.hours or rule.minutes or (is_yearly and len(rule.months) > 1)):
            return None
        if not rule.months:
            return self.say("months_on", every=every, days=self.listed(places))
        if not is_yearly and rule.interval > 1:
            return None
        every = every if is_yearly else self.say("every_yearly")
        months = self.listed(map(self.names.month, rule.months))
        phrase = "years_on_several" if rule.months[1:] else "years_on"
        return self.say(phrase, every=every, days=self.listed(places), months=months)

    def _places(self, rule: Rule) -> list[str]:
        """The days of a month that a rule picks."""

        def placed(place: int, what: str) -> str:
            phrase = "nth" if place > 0 else "last" if place == -1 else "nth_last"
            return self.say(phrase, nth=self.names.ordinal(abs(place)), what=what)

        if rule.month_days:
            if rule.weekdays or rule.positions:
                return []
            return [
                self.say("month_day", nth=self.names.ordinal(day))
                if day > 0
                else placed(day, self.say("day"))
                for day in sorted(rule.month_days, key=lambda day: day % 32)
            ]
        if all(place for place, _ in rule.weekdays) and not rule.positions:
            return [
                placed(place, self.say("a_weekday", day=self.names.weekday(day)))
                for place, day in sorted(rule.weekdays, key=lambda placed: placed[0] % 100)
            ]
        if any(place for place, _ in rule.weekdays):
            return []
        if [day for _, day in rule.weekdays] == [*range(5)]:
            return [placed(place, self.say("working_day")) for place in rule.positions]
        if len(rule.weekdays) == 1:
            weekday = self.say("a_weekday", day=self._weekdays(rule))
            return [placed(place, weekday) for place in rule.positions]
        return []
