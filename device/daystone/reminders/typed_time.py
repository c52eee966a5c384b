"""A reminder's time as it is typed into a form, or given by another program."""

import re
from datetime import UTC, datetime

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.reminders.spoken_times import new_time
from daystone.text.language import Language, language_of
from daystone.when.future.schedule import Schedule

_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z-]*")


def typed_time(words: str, preferred: Language, now: datetime) -> Schedule:
    schedule = read_time(words, language_of(words, preferred), now)
    if schedule is None or schedule.after(now, now.tzinfo or UTC) is None:
        raise BadInputError('Give a time that is still to come, such as "tomorrow at three".')
    return schedule


def read_time(words: str, language: Language, now: datetime, old: datetime | None = None) -> Schedule | None:
    """ISO 8601, or words as they would be spoken. It may have gone."""
    if not _ISO.fullmatch(words.strip()):
        return new_time(words, language, now, old)
    try:
        return Schedule.once(Moment.parse(words.strip(), now.tzinfo or UTC).time)
    except BadInputError:
        return None
