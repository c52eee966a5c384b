"""What every view works with."""

import hmac
from collections.abc import Callable
from contextlib import closing
from datetime import date
from typing import Any, Literal, TypeAlias, TypeVar

from flask import abort, current_app, g, request

from daystone.app.session import Session
from daystone.appliance.service import Service
from daystone.base.moment import YEARS
from daystone.text.language import Language, languages
from daystone.web.certificate import Certificates
from daystone.web.change_watch import ChangeWatch
from daystone.web.visits import Visit, Visits

View = TypeVar("View", bound=Callable[..., Any])
# "anyone" always; "newcomer" and "claimant" only while there is no diary; "stranger" only once there is one.
# A "restorer" is a claimant whose restore has begun.
Access: TypeAlias = Literal["anyone", "newcomer", "claimant", "restorer", "stranger", "owner"]

VISIT_COOKIE, LANGUAGE_COOKIE = "__Host-daystone", "__Host-language"
SMALL_BODY, LARGEST_TEXT = 16_000, 10_000_000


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
