"""The Flask application, and the checks that every request passes before any view sees it."""

import hmac
import io
import ipaddress
from contextlib import ExitStack, suppress
from typing import IO, Any
from urllib.parse import urlsplit

import flask
from flask import Flask, abort, g, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.utils import find_modules, import_string

from daystone.appliance.lock_state import LockedError
from daystone.appliance.service import Service
from daystone.base.errors import DaystoneError, explained
from daystone.vault.database import DatabaseDamagedError
from daystone.web import context, edit_forms, resent_forms, template_values
from daystone.web.certificate import Certificates
from daystone.web.context import SMALL_BODY, VISIT_COOKIE, is_from_script, say
from daystone.web.guest_chats import GuestChats
from daystone.web.responses import go, notice_of, page, status_of, trouble
from daystone.web.views.repair import send_to_repair
from daystone.web.visits import Visits

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self' blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "microphone=(self), camera=(), geolocation=()",
}
_MOST_FILES = 20_000
_EXPLAINED = (403, 404, 413)


class _InMemory(flask.Request):
    max_form_parts = _MOST_FILES

    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        """Werkzeug would put a large upload in a temporary file, in the clear."""
        return io.BytesIO()


def make_app(service: Service, names: list[str], certificates: Certificates | None) -> Flask:
    app = Flask(__package__ or __name__)
    app.request_class = _InMemory
    app.config["MAX_FORM_PARTS"] = _MOST_FILES
    app.config["OWN_NAMES"] = names
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    visits, chats = Visits(), GuestChats()
    app.extensions.update(service=service, certificates=certificates, visits=visits, guest_chats=chats)
    service.on_lock += [visits.end_all, chats.forget]
    for module in map(import_string, find_modules("daystone.web.views", recursive=True)):
        if hasattr(module, "routes"):
            app.register_blueprint(module.routes)
    app.context_processor(template_values.for_templates)
    app.before_request(_admit)
    app.after_request(_with_headers)
    app.after_request(resent_forms.remember_answer)
    app.teardown_request(lambda _: g.closing.close() if "closing" in g else None)
    app.register_error_handler(edit_forms.ClashError, edit_forms.ask_about)
    app.register_error_handler(Exception, _apologise)
    return app


def _admit() -> ResponseReturnValue | None:
    g.closing, g.visit = ExitStack(), None
    if not _is_own(request.host):
        # Another name may be an attacker's that has been pointed here.
        return say("http-421"), 421
    if request.routing_exception:
        raise request.routing_exception
    rules = vars(flask.current_app.view_functions[request.endpoint or ""])
    access = "anyone" if request.endpoint == "static" else rules.get("access", "owner")
    # A page that keeps itself up to date does not keep its visit alive.
    renews = rules.get("renews", True) and "X-Unattended" not in request.headers
    g.visit = context.visits().find(request.cookies.get(VISIT_COOKIE, ""), renews)
    is_reading, has_diary = request.method in ("GET", "HEAD"), context.service().device.vault.exists()
    if not is_reading and request.headers.get("Origin") != f"https://{request.host}":
        abort(403)
    is_claimant = bool(g.visit) and not g.visit.is_owner
    is_restorer = is_claimant and "is restoring" in g.visit.state
    allowed = {
        "anyone": True,
        "newcomer": not has_diary,
        "claimant": is_claimant and not has_diary,
        "restorer": is_restorer,
        "stranger": has_diary,
        "owner": bool(g.visit) and g.visit.is_owner,
    }
    if not allowed[access]:
        return go("restore.progress") if is_restorer and has_diary else _turn_away(has_diary)
    request.max_content_length = request.max_form_memory_size = rules.get("body", SMALL_BODY)
    if not is_reading and access in ("claimant", "owner"):
        given = request.headers.get("X-Form-Token") or request.form.get("token", "")
        if not hmac.compare_digest(given.encode(), g.visit.form_token.encode()):
            abort(403)
        if not is_from_script():
            g.typed = request.form.get("text")
            return resent_forms.answer_if_repeated()
    return None


def _is_own(host: str) -> bool:
    with suppress(ValueError):
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        return name in flask.current_app.config["OWN_NAMES"] or bool(ipaddress.ip_address(name))
    return False


def _turn_away(has_diary: bool) -> ResponseReturnValue:
    if is_from_script():
        return {"text": say("signed-out")}, 401
    return go("sign_in.show" if has_diary else "setup.claim")


def _with_headers(response: flask.Response) -> flask.Response:
    response.headers.update(_HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.endpoint == "static" else "no-store"
    return response


def _apologise(error: Exception) -> ResponseReturnValue:
    """Flask would log the exception's message, which may quote the diary."""
    if isinstance(error, LockedError):
        return _turn_away(has_diary=True)
    has_unsaved_words = is_from_script() or g.get("typed")
    needs_repair = isinstance(error, DatabaseDamagedError) and bool(g.visit and g.visit.is_owner)
    if needs_repair and not has_unsaved_words:
        return send_to_repair()
    if isinstance(error, HTTPException):
        status = error.code or 400
        notice = trouble(f"http-{status}" if status in _EXPLAINED else "trouble-bad-input")
    else:
        try:
            with explained():
                raise error
        except DaystoneError as plain:
            notice, status = notice_of(plain), status_of(plain)
    if is_from_script():
        return {"text": notice.text} | ({"needsRepair": True} if needs_repair else {}), status
    return page("trouble.html", status, notice=notice, typed=g.get("typed"), needs_repair=needs_repair)
