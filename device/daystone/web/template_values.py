"""What the templates are given."""

import secrets
from datetime import date, datetime
from typing import Any

from flask import g

from daystone.insight.readings import mood_side
from daystone.text.language import languages
from daystone.web.context import certificates, handle, is_from_script, language, say, service
from daystone.web.edit_forms import as_shown

EXCERPT = 320


def for_templates() -> dict[str, Any]:
    visit = g.get("visit")
    return {
        "say": say,
        "language": language(),
        "languages": languages(),
        "token": visit.form_token if visit else "",
        "once": secrets.token_urlsafe(12),
        "is_owner": bool(visit and visit.is_owner),
        "is_welcoming": bool(visit and visit.state.get("welcoming")),
        "waiting_notice": visit.state.pop("notice", None) if visit and not is_from_script() else None,
        "has_button": service().has_button,
        "has_own_certificate": certificates() is not None,
        "disks": disks,
        "day_name": day_name,
        "moment_name": moment_name,
        "as_shown": as_shown,
        "excerpt": excerpt,
        "handle": handle,
        "side_of": mood_side,
        "spoken": language().say,
        "feeling": lambda name: language().say(f"feeling-{name}"),
    }


def disks() -> list[str]:
    return service().device.key_stick.mounted_disks()


def day_name(day: date, shape: str = "day") -> str:
    """`shape` names a text of the page."""
    month, weekday = say("months").split()[day.month - 1], say("weekdays").split()[day.weekday()]
    return say(f"date-{shape}", year=day.year, month=month, day=day.day, weekday=weekday)


def moment_name(time: datetime | float) -> str:
    if not isinstance(time, datetime):
        time = datetime.fromtimestamp(time, service().device.clock.zone)
    return f"{day_name(time.date(), 'short')} {time:%H:%M}"


def excerpt(text: str) -> str:
    if len(text) <= EXCERPT:
        return text
    start, _, last_word = text[:EXCERPT].rpartition(" ")
    return (start if len(last_word) < 20 else text[:EXCERPT]).rstrip() + "…"
