"""Corrections: how the owner really felt, what a word of theirs means, and who is who."""

from datetime import timedelta
from functools import partial

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.referents import that_entry
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import gist, quoted
from daystone.diary.entry import Entry
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.noticing.person_keys import key_of
from daystone.insight.noticing.read_entry import read
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.readings import mood_side
from daystone.insight.suggestions import Suggestion
from daystone.text.folding import fold
from daystone.text.words import words_of

_LATEST_ENTRIES, _STILL_MEANT = 5, timedelta(days=1)
_LONGEST_NAME = 40


def correct_feeling(request: Request) -> Reply | None:
    right, wrong = (feeling_named(request.slots.get(slot, "")) for slot in ("right", "wrong"))
    if (
        right is None
        or ("wrong" in request.slots and wrong is None)
        or not (entry := _misread(request, wrong))
    ):
        return None
    teacher, feeling = request.diary.insight.teacher, request.language.say(f"feeling-{right}")
    learnt = [request.language.say("quote", text=words) for words in teacher.set_feeling(entry, right)]
    lines = [request.line("feeling-corrected", when=request.on_day(entry.day), feeling=feeling)]
    if learnt and entry.audience != "secret":
        lines.append(request.line("word-taught", words=request.language.listed(learnt), feeling=feeling))

    def undo() -> None:
        teacher.set_feeling(entry, None)
        request.diary.entries.set_mood(entry, entry.marks.mood, entry.marks.mood_score)

    return request.done(lines, undo)


def define(request: Request) -> Reply | None:
    words, feeling = request.written("words"), feeling_named(request.slots["feeling"])
    # "That means tired" teaches nothing.
    if feeling is None or all(word.is_stop for word in words_of(fold(words))):
        return None
    # "Christmas means lonely" is a thought about Christmas.
    if request.language.find_when(fold(words), request.today) or any(
        it.kind != "person" for it in read(words, request.language).mentions
    ):
        return None
    before = request.diary.insight.teachings.values("meaning").get(" ".join(fold(words).split()))
    request.diary.insight.teacher.define(words, feeling)
    quote, name = request.language.say("quote", text=words), request.language.say(f"feeling-{feeling}")
    return request.done(
        [request.line("word-taught", words=quote, feeling=name)],
        partial(request.diary.insight.teacher.define, words, before),
    )


def merge(request: Request) -> Reply | None:
    """ "Pri is Priya" only when the diary knows Priya, and Pri could be a name. "Tom is ill" is an entry."""
    diary, nickname, name = request.diary, request.written("nickname"), request.written("name")
    if max(len(nickname), len(name)) > _LONGEST_NAME:
        return None
    diary.insight.reader.look_up(nickname, name)
    one, other = (diary.insight.subjects.person(each, request.scope) for each in (nickname, name))
    is_plain = "plainly" in request.slots
    if not ((other and (one or is_plain or _could_be_name(nickname))) or (one and is_plain)):
        return None
    if fold(nickname) == fold(name):
        return None
    name = other.name if other and other.key != key_of(nickname) and fold(other.name) in fold(name) else name
    diary.insight.teacher.merge(nickname, name)
    lines = [request.line("merged", nickname=nickname, name=name)]
    return request.done(lines, partial(diary.insight.teacher.unmerge, key_of(name), key_of(nickname)))


def not_a_person(request: Request) -> Reply | None:
    request.diary.insight.reader.look_up(request.written("who"))
    if (person := request.diary.insight.subjects.person(request.written("who"), request.scope)) is None:
        return None
    count_as_person = partial(request.diary.insight.teacher.count_as_person, request.written("who"))
    count_as_person(False)
    return request.done([request.line("not-a-person", name=person.name)], partial(count_as_person, True))


def place(request: Request) -> Reply | None:
    """ "By she I meant Priya", of the entry just made or told."""
    request.diary.insight.reader.hurry()
    entry, person = (
        that_entry(request),
        request.diary.insight.subjects.person(request.written("who"), request.scope),
    )
    insight = request.diary.insight.readings.of(entry) if entry else None
    if not (entry and person and insight and insight.pronoun):
        return None
    link = partial(request.diary.insight.teacher.set_appearance, entry, person.name)
    link(True)
    return request.done([request.line("placed", name=person.name)], partial(link, False))


def review(request: Request, opening: tuple[Line, ...] = ()) -> Reply:
    """Put the open suggestions, one after another."""
    request.diary.insight.reader.hurry()
    found = request.diary.insight.suggestions.open(request.today, request.scope.tactful())
    if not found:
        return request.respond([*opening, request.line("no-suggestions")])
    suggestion = found[0]
    quotes = [gist(request, suggestion.entry)] if suggestion.entry else []
    lines = (
        [
            request.line("you-said", when=request.on_day(quotes[0].entry.day)),
            quoted(request, quotes[0]),
            request.line("suggest-pronoun", name=suggestion.person.name),
        ]
        if quotes
        else [
            request.line(
                "suggest-nickname",
                nickname=suggestion.nickname and suggestion.nickname.name,
                name=suggestion.person.name,
            )
        ]
    )
    settle = partial(_settle, suggestion=suggestion)
    asking = Asking(partial(settle, is_right=True), partial(settle, is_right=False))
    return request.respond([*opening, *lines], quotes, asking=asking)


def _settle(request: Request, suggestion: Suggestion, is_right: bool) -> Reply:
    request.diary.insight.suggestions.settle(suggestion, is_right)
    return review(request, (request.line("stopped"),))


def _misread(request: Request, wrong: str | None) -> Entry | None:
    """The entry just made or told, unless another of the last day is the one that was read so."""
    diary, that = request.diary, that_entry(request)
    latest = [
        entry
        for entry in diary.entries.newest_first(request.scope, _LATEST_ENTRIES)
        if request.today - entry.day <= _STILL_MEANT
    ]
    was_told = (subject := request.subject()) is not None and bool(subject.quotes)
    candidates = [*filter(None, [that]), *([] if that and was_told else latest)] if wrong else []
    return next((it for it in candidates if _was_taken_for(request, it, wrong or "")), that)


def _was_taken_for(request: Request, entry: Entry, feeling: str) -> bool:
    reading = request.diary.insight.reader.glance(entry)
    return feeling in reading.feelings or mood_side(reading.mood) == mood_side(FEELINGS[feeling])


def _could_be_name(text: str) -> bool:
    words = words_of(fold(text))
    return len(words) == 1 and not words[0].is_stop and words[0].is_name


SKILLS = {
    Skill("correct-feeling", Kind.GUESS, rank=42): correct_feeling,
    Skill("teach-word", Kind.GUESS, rank=42): define,
    Skill("same-person", Kind.GUESS, rank=43): merge,
    Skill("not-a-person", Kind.GUESS, rank=44): not_a_person,
    Skill("who-it-was", Kind.GUESS, rank=42): place,
    Skill("suggestions", Kind.COMMAND): review,
}
