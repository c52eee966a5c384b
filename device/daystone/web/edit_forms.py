"""Forms that edit what may also be changed elsewhere, on another device or by voice.

Such a form carries a digest of each field as it was shown. Only what the owner changed is taken from it, and
never over a change that they have not seen.
"""

import hashlib
from collections.abc import Collection, Mapping

from flask import request

from daystone.diary.entry import AUDIENCES
from daystone.web.responses import page


class ClashError(Exception):
    """Holds the fields that were changed both in the form and elsewhere, as they now stand."""

    def __init__(self, current: dict[str, str]) -> None:
        self.current = current


def as_typed(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def as_shown(fields: Mapping[str, str]) -> str:
    """The value of the form's hidden field `shown`."""
    return " ".join(_digest(name, value) for name, value in fields.items())


def was_shown(name: str, value: str) -> bool:
    return _digest(name, value) in request.form.get("shown", "").split()


def edits_to(current: Mapping[str, str], guarded: Collection[str]) -> dict[str, str]:
    """What the form changes. Call it in the transaction that makes the change.

    Raises ClashError if a guarded field was changed elsewhere too.
    """
    typed = {name: as_typed(request.form.get(name, "")) for name in current}
    changed = {name: value for name, value in typed.items() if not was_shown(name, value)}
    edits = {name: value for name, value in changed.items() if value != as_typed(current[name])}
    overwritten = {name: current[name] for name in edits if name in guarded and current[name]}
    unseen = {name: value for name, value in overwritten.items() if not was_shown(name, value)}
    if unseen and "shown" in request.form:
        raise ClashError(unseen)
    if (both := request.form.get("both", "")) in overwritten:
        edits[both] = f"{current[both]}\n\n{edits[both]}"
    return edits


def ask_about(clash: ClashError) -> tuple[str, int]:
    """Both versions, in a form that sends the rest again as it came."""
    others = (it for it in request.form["shown"].split() if it.partition(":")[0] not in clash.current)
    fields = request.form.to_dict() | {"shown": " ".join([*others, as_shown(clash.current)])}
    words = next((name for name in clash.current if name != "audience"), None)
    asked_anew = ("token", "once", "both", *clash.current)
    hidden = {name: value for name, value in fields.items() if name not in asked_anew}
    # In doubt, hide: the narrower comes first.
    audiences = [it for it in AUDIENCES if it in (clash.current.get("audience"), fields.get("audience"))]
    return page("clash.html", 409, current=clash.current, words=words, hidden=hidden, audiences=audiences)


def _digest(name: str, value: str) -> str:
    return f"{name}:{hashlib.sha256(as_typed(value).encode()).hexdigest()[:32]}"
