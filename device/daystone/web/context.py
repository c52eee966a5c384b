"""What every view works with."""

import hmac
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, TypeAlias, TypeVar

from flask import abort, current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from daystone.app.session import Session
from daystone.appliance.service import Service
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
from daystone.base.moment import YEARS
from daystone.text.language import Language, languages
from daystone.vault.passphrases import is_guessable
from daystone.web.certificate import Certificates
from daystone.web.change_watch import ChangeWatch
from daystone.web.visits import LONGEST_SECONDS, TooManyGuessesError, Visit, Visits

View = TypeVar("View", bound=Callable[..., Any])
# "anyone" always; "newcomer" and "claimant" only while there is no diary; "stranger" only once there is one.
# A "restorer" is a claimant whose restore has begun.
Access: TypeAlias = Literal["anyone", "newcomer", "claimant", "restorer", "stranger", "owner"]

VISIT_COOKIE, LANGUAGE_COOKIE = "__Host-daystone", "__Host-language"
SMALL_BODY, LARGEST_TEXT = 16_000, 10_000_000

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
class Notice:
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


def rule(access: Access = "owner", body: int | None = None, renews: bool = True) -> Callable[[View], View]:
    """Who may use a view, and how many bytes they may send it. A view with no rule is the owner's alone."""

    def ruled(view: View) -> View:
        vars(view).update(access=access, body=body or SMALL_BODY, renews=renews)
        return view

    return ruled


def service() -> Service:
    found: Service = current_app.extensions["service"]
    return found


def certificates() -> Certificates | None:
    """None if the owner has supplied a certificate."""
    found: Certificates | None = current_app.extensions["certificates"]
    return found


def visits() -> Visits:
    found: Visits = current_app.extensions["visits"]
    return found


def visit() -> Visit:
    found: Visit = g.visit
    return found


def is_from_script() -> bool:
    return "X-Form-Token" in request.headers


def throttled() -> AbstractContextManager[None]:
    """Around a guess at a passphrase, a key or a code."""
    return visits().throttle.guess(request.remote_addr or "?")


def opened() -> Session:
    """Until the request ends."""
    if "session" not in g:
        g.session = g.closing.enter_context(service().lock_state.borrow())
        if request.method == "POST" and not is_from_script():
            g.changes = g.closing.enter_context(closing(ChangeWatch(g.session.vault.database)))
    session: Session = g.session
    return session


def today() -> date:
    return opened().clock.now().diary_day


def date_in(written: str) -> date:
    """From an address."""
    try:
        day = date.fromisoformat(written)
    except ValueError:
        abort(404)
    return day if day.year in YEARS else abort(404)


def handle(*words: str) -> str:
    """Stands for some of the diary's words in an address, which the browser's history keeps."""
    if "handle_key" not in g:
        g.handle_key = opened().vault.root.derive("daystone page handles 1")
    return hmac.digest(g.handle_key, " ".join(words).encode(), "sha256").hex()[:20]


def language() -> Language:
    """The one chosen in this browser; or the diary's; or, before there is a diary, the browser's own."""
    device = service().device
    asked = request.accept_languages.best_match(list(languages())) if not device.vault.exists() else None
    return languages().get(request.cookies.get(LANGUAGE_COOKIE, asked or ""), device.language)


def say(name: str, /, **values: object) -> str:
    return language().page[name].format(**values)


def page(template: str, status: int = 200, **values: object) -> tuple[str, int]:
    return render_template(template, **values), status


def go(endpoint: str, notice: Notice | None = None, **values: Any) -> Response:
    """Good news from a form that used the diary is passed on only if the diary has changed."""
    is_claim = notice and notice.needs_change and not notice.is_trouble
    if is_claim and "changes" in g and not g.changes.saw_change():
        notice = Notice(say("nothing-changed"), is_trouble=True)
    if notice and g.visit:
        visit().state["notice"] = notice
    return redirect(url_for(endpoint, **values), 303)


def with_visit(response: Response, begun: Visit) -> Response:
    response.set_cookie(
        VISIT_COOKIE, begun.cookie, LONGEST_SECONDS, secure=True, httponly=True, samesite="Strict"
    )
    return response


def notice_of(error: DaystoneError) -> Notice:
    if isinstance(error, FormError):
        return Notice(say(str(error)), is_trouble=True)
    if isinstance(error, TooManyGuessesError):
        return Notice(say("too-many-guesses", seconds=error.seconds), is_trouble=True)
    kind = next((name for kind, name in _KINDS.items() if isinstance(error, kind)), "other")
    # The message is in English, and may name commands, files and options.
    service().device.tell(str(error))
    return Notice(say(f"trouble-{error.trouble or kind}"), is_trouble=True)


def status_of(error: DaystoneError) -> int:
    if isinstance(error, TooManyGuessesError):
        return 429
    return 400 if isinstance(error, BadInputError | WrongKeyError | UnreachableError) else 500


def refused(template: str, error: DaystoneError, **values: object) -> tuple[str, int]:
    """The same form again, with what went wrong."""
    return page(template, status_of(error), notice=notice_of(error), **values)


def new_passphrase() -> str:
    passphrase = request.form.get("new", "")
    if passphrase != request.form.get("again"):
        raise FormError("passphrases-differ")
    if is_guessable(passphrase):
        raise FormError("passphrase-guessable")
    return passphrase
