"""Signing in and out, locking, and the few things that anyone may ask for."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from cryptography.hazmat.primitives import hashes, serialization
from flask import Blueprint, Response, abort, g, request
from flask.typing import ResponseReturnValue

from daystone.base.errors import DaystoneError, WrongKeyError
from daystone.text.language import languages
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.keys import RootKey
from daystone.vault.passphrases import is_guessable
from daystone.web.context import LANGUAGE_COOKIE, VISIT_COOKIE, certificates, rule, service, visit, visits
from daystone.web.responses import FormError, go, page, refused
from daystone.web.visits import LONGEST_SECONDS

routes = Blueprint("sign_in", __name__)

_YEAR_SECONDS = 365 * 24 * 3600
_PRIVATE_COOKIE: dict[str, Any] = {"secure": True, "httponly": True, "samesite": "Strict"}


@routes.route("/sign-in", methods=["GET", "POST"])
@rule("stranger")
def show() -> ResponseReturnValue:
    if request.method != "POST":
        return go("talk.today") if g.visit and g.visit.is_owner else page("sign_in.html")
    passphrase = request.form.get("passphrase", "")
    try:
        with guessing("passphrase-wrong"):
            root = service().device.vault.unlock(passphrase)
    except DaystoneError as error:
        return refused("sign_in.html", error)
    return _let_in(root, is_guessable(passphrase))


@routes.route("/recover", methods=["GET", "POST"])
@rule("stranger")
def recover() -> ResponseReturnValue:
    if request.method != "POST":
        return page("recover.html")
    vault = service().device.vault
    try:
        with guessing("recovery-key-wrong"):
            root = vault.recover(request.form.get("key", ""))
            vault.set_passphrase(root, new_passphrase())
    except DaystoneError as error:
        return refused("recover.html", error)
    visits().end_all()
    return _let_in(root, is_weak=False)


@contextmanager
def guessing(if_wrong: str) -> Iterator[None]:
    """Around a guess at a passphrase, a key or a code. `if_wrong` names a text of the page."""
    try:
        with visits().throttle.attempt(request.remote_addr or "?"):
            yield
    except WrongKeyError:
        raise FormError(if_wrong) from None


def new_passphrase() -> str:
    passphrase = request.form.get("new", "")
    if passphrase != request.form.get("again"):
        raise FormError("passphrases-differ")
    if is_guessable(passphrase):
        raise FormError("passphrase-guessable")
    return passphrase


def _let_in(root: RootKey, is_weak: bool) -> ResponseReturnValue:
    # Then the first page leads on to the repair.
    with suppress(DatabaseDamagedError):
        service().unlock(root)
    return begin_visit("talk.today", {"has weak passphrase": is_weak}, is_owner=True)


def begin_visit(endpoint: str, state: dict[str, object], is_owner: bool) -> ResponseReturnValue:
    begun, response = visits().begin(is_owner), go(endpoint)
    begun.state |= state
    response.set_cookie(VISIT_COOKIE, begun.cookie, LONGEST_SECONDS, **_PRIVATE_COOKIE)
    return response


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    visits().end(visit())
    return go("sign_in.show")


@routes.post("/lock")
def lock() -> ResponseReturnValue:
    service().lock()
    return go("sign_in.show")


@routes.get("/visit")
@rule(renews=False)
def is_signed_in() -> ResponseReturnValue:
    """An open page asks now and then, so that it can hide the diary once it is locked."""
    return {"token": visit().form_token}


@routes.post("/visit")
def stay() -> ResponseReturnValue:
    return "", 204


@routes.post("/language")
@rule("anyone")
def choose_language() -> ResponseReturnValue:
    if (code := request.form.get("language", "")) not in languages():
        abort(400)
    response = go("talk.today")
    response.set_cookie(LANGUAGE_COOKIE, code, _YEAR_SECONDS, **_PRIVATE_COOKIE)
    return response


@routes.get("/trust")
@rule("anyone")
def trust() -> ResponseReturnValue:
    own = certificates() or abort(404)
    return page("trust.html", fingerprint=own.authority().fingerprint(hashes.SHA256()).hex(" ").upper())


@routes.get("/daystone.crt")
@rule("anyone")
def authority() -> ResponseReturnValue:
    own = certificates() or abort(404)
    content = own.authority().public_bytes(serialization.Encoding.PEM)
    return Response(content, mimetype="application/x-x509-ca-cert")
