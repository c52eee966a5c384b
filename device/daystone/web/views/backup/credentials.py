"""The form for a backup target, which may have to ask about an unknown server before it goes on."""

from dataclasses import replace

from flask import request

from daystone.backup.address import Access
from daystone.backup.target import UntrustedError
from daystone.web.context import visit
from daystone.web.responses import FormError, page

_PENDING = "pending target"


def submitted() -> tuple[Access, dict[str, str]]:
    """With the form's other fields. Passwords wait on the device while the owner checks a fingerprint."""
    pending: tuple[Access, dict[str, str]] | None = visit().state.pop(_PENDING, None)
    if pending and "trust" in request.form:
        return pending
    access = Access.parse(request.form.get("address", ""))
    if access.scheme:
        user, password = request.form.get("user", "").strip(), request.form.get("password", "")
        access = replace(access, user=user or access.user, password=password or access.password)
        if not access.user and access.scheme not in ("http", "https"):
            raise FormError("target-needs-user")
    return access, request.form.to_dict()


def ask_about(unknown: UntrustedError, access: Access, fields: dict[str, str]) -> tuple[str, int]:
    visit().state[_PENDING] = replace(access, pin=unknown.pin), fields
    return page("fingerprint.html", host=access.host, fingerprint=unknown.fingerprint)
