"""Signing in and out, locking, and the few things that anyone may ask for."""

from contextlib import suppress

from cryptography.hazmat.primitives import hashes, serialization
from flask import Blueprint, Response, abort, g, request
from flask.typing import ResponseReturnValue

from daystone.base.errors import DaystoneError, WrongKeyError
from daystone.text.language import languages
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.keys import RootKey
from daystone.vault.passphrases import is_guessable
from daystone.web.context import (
    LANGUAGE_COOKIE,
    FormError,
    certificates,
    go,
    new_passphrase,
    page,
    refused,
    rule,
    service,
    throttled,
    visit,
    visits,
    with_visit,
)

routes = Blueprint("sign_in", __name__)

_YEAR_SECONDS = 365 * 24 * 3600


@routes.route("/sign-in", methods=["GET", "POST"])
@rule("stranger")
def show() -> ResponseReturnValue:
    if request.method != "POST":
        return go("talk.today") if g.visit and g.visit.is_owner else page("sign_in.html")
    passphrase = request.form.get("passphrase", "")
    try:
        with throttled():
            root = service().device.vault.unlock(passphrase)
    except WrongKeyError:
        return refused("sign_in.html", FormError("passphrase-wrong"))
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
        with throttled():
            root = vault.recover(request.form.get("key", ""))
            vault.set_passphrase(root, new_passphrase())
    except WrongKeyError:
        return refused("recover.html", FormError("recovery-key-wrong"))
    except DaystoneError as error:
        return refused("recover.html", error)
    visits().end_all()
    return _let_in(root, is_weak=False)


def _let_in(root: RootKey, is_weak: bool) -> ResponseReturnValue:
    # Then the first page leads on to the repair.
    with suppress(DatabaseDamagedError):
        service().unlock(root)
    begun = visits().begin(is_owner=True)
    begun.state["has weak passphrase"] = is_weak
    return with_visit(go("talk.today"), begun)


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
    response.set_cookie(LANGUAGE_COOKIE, code, _YEAR_SECONDS, secure=True, httponly=True, samesite="Strict")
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
