"""What may come up unasked: keeping a memory, its tier, the shelf, muting someone, and how often."""

from functools import partial

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.referents import that_entry
from daystone.conversation.skill import Kind, Skill
from daystone.diary.choices import LEVELS
from daystone.diary.entry import Entry
from daystone.resurfacing.fading import LIFETIMES, Shelf, Stage

_LONGEST_NAME = 40


def keep(request: Request) -> Reply:
    if (entry := _one(request)) is None:
        return request.acknowledge("which-entry")
    tiers, today = request.diary.resurfacing.tiers, request.today
    before = tiers.lifespan(entry)
    if not tiers.keep(entry, today):
        return request.acknowledge("resting" if before.stage(today) is Stage.RESTING else "kept-already")
    line = request.line(
        "revived" if before.stage(today) is Stage.KEYWORDS else "kept", when=request.on_day(entry.day)
    )
    return request.done([line], partial(tiers.put, entry, before))


def set_tier(request: Request) -> Reply | None:
    names = request.language.resurfacing.tiers
    tier = next((tier for tier in LIFETIMES if names[tier].search(request.slots["tier"])), None)
    if tier is None or (entry := _one(request)) is None:
        return tier and request.acknowledge("which-entry")
    tiers = request.diary.resurfacing.tiers
    before = tiers.lifespan(entry)
    tiers.set_tier(entry, tier, request.today)
    lines = [request.line(f"tier-{tier}", when=request.on_day(entry.day))]
    return request.done(lines, partial(tiers.put, entry, before))


def shelve(request: Request, shelf: Shelf) -> Reply | None:
    """With no memory in hand, "I can't face that" is an entry."""
    asked, subject = request.asked(), request.subject()
    is_told = subject is not None and bool(subject.quotes)
    entries = _meant(request) if (asked and asked.about) or is_told else []
    if not entries:
        if asked and asked.if_no:
            return asked.if_no(request)
        return request.acknowledge("stopped" if asked else "which-entry") if asked or is_told else None
    tiers = request.diary.resurfacing.tiers
    for entry in entries:
        tiers.shelve(entry, shelf, request.today)

    def undo() -> None:
        for entry in entries:
            tiers.shelve(entry, None, request.today)

    return request.done(
        [
            request.line(
                f"shelved-{shelf}", when=request.language.listed([request.on_day(it.day) for it in entries])
            )
        ],
        undo,
    )


def unshelve(request: Request) -> Reply:
    """The one just told, or else the last to be shelved."""
    tiers = request.diary.resurfacing.tiers
    shelved, that = tiers.shelved(request.scope), that_entry(request)
    entry = that if that in shelved else next(iter(shelved), None)
    if entry is None:
        return request.acknowledge("nothing-shelved")
    undo = partial(tiers.shelve, entry, tiers.lifespan(entry).shelf, request.today)
    tiers.shelve(entry, None, request.today)
    return request.done([request.line("unshelved", when=request.on_day(entry.day))], undo)


def mute(request: Request, is_muted: bool) -> Reply | None:
    """Only someone whom the diary names. Whether a secret entry does is not given away."""
    diary, name = request.diary, request.written("who")
    diary.insight.reader.hurry()
    if len(name) > _LONGEST_NAME or not diary.insight.teacher.has_heard_of(name, request.scope):
        return None
    has_changed = diary.insight.teacher.mute(name, is_muted)
    if not has_changed and not is_muted:
        return None
    person = diary.insight.subjects.person(name, request.scope)
    line = request.line("muted" if is_muted else "unmuted", name=person.name if person else name)
    return request.done([line], partial(diary.insight.teacher.mute, name, is_muted != has_changed))


def set_talkativeness(request: Request, step: int) -> Reply:
    diary, before = request.diary, request.diary.choices.get().offers
    level = LEVELS[min(max(LEVELS.index(before) + step, 0), len(LEVELS) - 1)]
    level = "normal" if before == "silent" and step > 0 else level
    diary.choose({"offers": level})
    return request.done([request.line(f"offers-{level}")], partial(diary.choose, {"offers": before}))


def _meant(request: Request) -> list[Entry]:
    """Those just offered, or else the one just made or told."""
    asked = request.asked()
    if asked and asked.about:
        return request.as_they_are(asked.about)
    return list(filter(None, [that_entry(request)]))


def _one(request: Request) -> Entry | None:
    entries = _meant(request)
    return entries[0] if len(entries) == 1 else None


SKILLS = {
    Skill("keep-memory", Kind.COMMAND, without_press=True): keep,
    Skill("set-tier", Kind.COMMAND): set_tier,
    Skill("cannot-face", Kind.GUESS, rank=44, without_press=True): partial(shelve, shelf="too-much"),
    Skill("not-interested", Kind.GUESS, rank=44, without_press=True): partial(shelve, shelf="no-interest"),
    Skill("unshelve", Kind.COMMAND): unshelve,
    Skill("mute", Kind.GUESS, rank=45): partial(mute, is_muted=True),
    Skill("unmute", Kind.GUESS, rank=45): partial(mute, is_muted=False),
    Skill("offer-more", Kind.COMMAND): partial(set_talkativeness, step=1),
    Skill("offer-less", Kind.COMMAND): partial(set_talkativeness, step=-1),
    Skill("offer-nothing", Kind.COMMAND): partial(set_talkativeness, step=-len(LEVELS)),
}
