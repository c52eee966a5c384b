"""Telling a request for a reminder from an entry that holds one."""

from datetime import UTC, date, datetime, time

from daystone.reminders.spoken_times import ReminderRequest, new_time, requested_reminder
from daystone.search.question import Question
from daystone.text.as_written import aligned
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.text.sentences import seconds_to_say, sentences
from daystone.text.words import words_of

_OPENING, _ENDING = 600, 200
_LONGEST_WHAT_SECONDS = 12


def reminder_in(text: str, language: Language, now: datetime) -> ReminderRequest | None:
    """The one that an entry asks for along the way."""
    within = _at_either_end(text, language, now)
    return within[1] if within else requested_reminder(text[:_OPENING], language, now)


def is_only_a_reminder(question: Question, today: date) -> bool:
    """ "Saw the dentist, and remind me to book again in June" is an entry first."""
    text, language, now = question.text, question.language, noon(today)
    whole = requested_reminder(text, language, now)
    if whole is None or seconds_to_say(whole.what) > _LONGEST_WHAT_SECONDS:
        return False
    rest, wanted = _at_either_end(text, language, now) or ("", None)
    loses_time = wanted and wanted.schedule is None and whole.schedule
    if wanted is None or loses_time or requested_reminder(rest, language, now):
        return True
    # "Saw the doctor" tells of something, and "much appreciated" does not.
    tells_of_past = language.grammar.past.search(fold(rest)) and len(list(words_of(fold(rest)))) > 2
    is_entry = len(Question.parse(rest, language, today).terms) >= (1 if tells_of_past else 2)
    return not is_entry or bool(new_time(rest, language, now))


def names_a_reminder(text: str, language: Language) -> bool:
    """In so many words."""
    return bool(language.assistant.reminder_word.search(fold(text)))


def noon(today: date) -> datetime:
    """For finding whether words name a time at all, which no time of day changes."""
    return datetime.combine(today, time(12), UTC)


def _at_either_end(text: str, language: Language, now: datetime) -> tuple[str, ReminderRequest] | None:
    """The rest of the text, and a request that says what it is about."""
    first, *others = sentences(text[:_OPENING], float("inf")) or [(0, 0)]
    start = max(0, len(text) - _ENDING)
    cuts = [(text[first[1] :], text[slice(*first)])] if others else []
    for joint in language.assistant.planning.joints.finditer(aligned(text[start:])):
        cuts.append((text[: start + joint.start()], text[start + joint.end() :]))
    for rest, words in cuts:
        if (wanted := requested_reminder(words, language, now)) and wanted.what:
            return rest, wanted
    return None
