"""Saying that an entry was saved, with one fitting line."""

from collections.abc import Iterator
from itertools import chain

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line
from daystone.diary.entry import Entry
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.insight.readings import StoredReading, mood_side
from daystone.text.folding import fold

# A longer entry waits for idle time.
_LONGEST_READ_AT_ONCE = 4_000


def saved(request: Request, entry: Entry, name: str = "saved") -> Reply:
    if entry.audience == "secret":
        name = "saved-secret"
    elif entry.marks.tags:
        name = "saved-tagged"
    elif name == "saved" and fold(entry.text).rstrip().endswith("?") and not speaks_of_self_harm(entry.text):
        name = "saved-unsure"
    opening = request.line(name, tags=request.language.listed(entry.marks.tags))
    return request.reply("entry", chain([opening], _in_answer(request, entry, name == "saved")), saved=entry)


def _in_answer(request: Request, entry: Entry, may_fit: bool) -> Iterator[Line]:
    """One line at most, worked out while "saved" is heard. After words of self-harm: someone to turn to."""
    chosen, is_plainly_grave = request.diary.choices.get(), speaks_of_self_harm(entry.text)
    is_read = len(entry.text) <= _LONGEST_READ_AT_ONCE and not is_plainly_grave and not request.cancelled()
    insight = request.diary.read_at_once(entry) if is_read else None
    if is_plainly_grave or (insight and insight.is_grave):
        name = "care" if is_plainly_grave else "care-if"
        if chosen.care:
            yield request.line(
                f"{name}-named" if chosen.helpline else name, helpline=chosen.helpline.rstrip(".。")
            )
    elif insight and may_fit and chosen.fitting_replies and (fitting := _fitting(insight)):
        yield request.line(f"fitting-{fitting}")


def _fitting(insight: StoredReading) -> str | None:
    """Only a feeling that the words plainly show is said back, and nothing is advised."""
    side = mood_side(insight.mood)
    if insight.stance == "asking" or (insight.stance == "venting" and side == "low"):
        return insight.stance
    return next(iter(insight.feelings), None) if side in ("glad", "low") else None
