"""How a view ends: with a page, or by going on to one, and with a notice of how it went."""

from dataclasses import dataclass
from typing import Any

from flask import g, redirect, render_template, url_for
from werkzeug import Response

from daystone.base.errors import (
    BadInputError,
    DamagedError,
    DaystoneError,
    DiskFullError,
    HardwareError,
    ModelMissingError,
    UnreachableError,
    WrongKeyError,
)
from daystone.diary.imports.messages import RefusedError
from daystone.web.context import language, say, service, visit
from daystone.web.throttle import TooManyTriesError

_KINDS = {
    UnreachableError: "unreachable",
    WrongKeyError: "wrong-key",
    DamagedError: "damaged",
    DiskFullError: "full",
    ModelMissingError: "model-missing",
    HardwareError: "hardware",
    BadInputError: "bad-input",
}


@dataclass(frozen=True)
class Banner:
    text: str
    is_trouble: bool = False
    # Lines to go under it.
    details: tuple[str, ...] = ()
    # Where to post to take it back.
    undo: str | None = None
    # Where to see what it tells of.
    link: str | None = None
    # False if it holds without any change to the diary's tables, as for a new passphrase.
    needs_change: bool = True


class FormError(BadInputError):
    """Its message is the name of a text of the page."""


def news(name: str, /, **values: object) -> Banner:
    return Banner(say(name, **values))


def trouble(name: str, /, **values: object) -> Banner:
    return Banner(say(name, **values), is_trouble=True)


def page(template: str, status: int = 200, **values: object) -> tuple[str, int]:
    return render_template(template, **values), status


def go(endpoint: str, notice: Banner | None = None, **values: Any) -> Response:
    """Good news from a form that used the diary is passed on only if the diary has changed."""
    is_claim = notice and notice.needs_change and not notice.is_trouble
    if is_claim and "changes" in g and not g.changes.saw_change():
        notice = trouble("nothing-changed")
    if notice and g.visit:
        visit().state["notice"] = notice
    return redirect(url_for(endpoint, **values), 303)


def notice_of(error: DaystoneError) -> Banner:
    if isinstance(error, FormError):
        return trouble(str(error))
    if isinstance(error, TooManyTriesError):
        return trouble("too-many-guesses", seconds=error.seconds)
    if isinstance(error, RefusedError):
        return Banner(error.message.told(language().page), is_trouble=True)
    kind = next((name for kind, name in _KINDS.items() if isinstance(error, kind)), "other")
    # The message is in English, and may name commands, files and options.
    service().device.tell(str(error))
    return trouble(f"trouble-{error.trouble or kind}")


def status_of(error: DaystoneError) -> int:
    if isinstance(error, TooManyTriesError):
        return 429
    return 400 if isinstance(error, BadInputError | WrongKeyError | UnreachableError) else 500


def refused(template: str, error: DaystoneError, **values: object) -> tuple[str, int]:
    """The same form again, with what went wrong."""
    return page(template, status_of(error), notice=notice_of(error), **values)
