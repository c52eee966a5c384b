"""Which rings of a reminder the words that point at it name: "tomorrow's", "until Friday", "the next"."""

from dataclasses import dataclass
from datetime import date

from daystone.base.days import Days
from daystone.reminders.spoken_times import days_ahead
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.when.calendar import ONE_DAY


@dataclass(frozen=True)
class NamedRings:
    # The folded words that are left, which say what the reminder is about.
    topic: str
    # By the phrase that names them. Those that run on for good end on the last day that there is.
    days: dict[str, Days]
    # The words for a time of day, if there are any.
    hour: str
    # "Every Monday": the days describe a repeat.
    is_repeat: bool
    # "The Monday reminder": the day may be no more than its name.
    may_be_name: bool

    @classmethod
    def of(cls, words: str, language: Language, today: date) -> "NamedRings":
        patterns, topic, days = language.assistant.rings, fold(words), {}
        hour = patterns["hour"].search(topic)
        is_repeat, may_be_name = (bool(patterns[name].search(topic)) for name in ("repeat", "name"))
        topic = patterns["repeat"].sub(" ", topic)
        while found := days_ahead(
            patterns["unsought"].sub(lambda it: "¤" * len(it[0]), topic), language, today
        ):
            named, (start, end) = found
            phrase, marked = topic[start:end], f"{topic[:start]}§{topic[end:]}"
            # An hour alone is read as today's.
            if patterns["hour"].sub("", patterns["hour_leads"].sub("", phrase)).strip():
                days[phrase] = _opened(named, marked, language, today)
            for name in ("after", "onwards", "until"):
                marked = patterns[name].sub(" ", marked)
            topic = marked.replace("§", " ")
        topic = patterns["padding"].sub(" ", patterns["one"].sub(" ", patterns["hour"].sub(" ", topic)))
        hour_words = language.assistant.parts_of_day.get(hour[0], hour[0]) if hour else ""
        return cls(topic, days, hour_words, is_repeat, may_be_name)

    @property
    def runs_on(self) -> bool:
        return any(days.last == date.max for days in self.days.values())


def _opened(days: Days, marked: str, language: Language, today: date) -> Days:
    """ "Until Friday" leaves Friday's ring, since a ring too many does less harm than one too few."""
    patterns = language.assistant.rings
    if patterns["after"].search(marked):
        return Days(days.last + ONE_DAY, date.max)
    if patterns["onwards"].search(marked):
        return Days(days.first, date.max)
    if patterns["until"].search(marked):
        return Days(today, max(today, days.first - ONE_DAY))
    return days
