"""A form that is sent twice, by a second tap or a reload, is carried out once."""

import hmac
from concurrent.futures import Future

from flask import Response, g, redirect, request
from flask.typing import ResponseReturnValue

from daystone.web.context import visit
from daystone.web.responses import news

_MOST_REMEMBERED = 100


def answer_if_repeated() -> ResponseReturnValue | None:
    """Each showing of a page gives its forms a new `once`, so the same fields mean the same sending."""
    if "once" not in request.form:
        return None
    # Where each led. Nowhere if it was refused or changes nothing, and then it may be tried again.
    sent: dict[bytes, Future[str | None]] = visit().state.setdefault("forms sent", {})
    fields = repr((request.full_path, list(request.form.lists())))
    key, own = hmac.digest(visit().cookie.encode(), fields.encode(), "sha256"), Future[str | None]()
    while (first := sent.setdefault(key, own)) is not own:
        if address := first.result():
            # After a second tap, the browser never shows the first answer, whose notice is still waiting.
            visit().state.setdefault("notice", news("sent-already"))
            return redirect(address, 303)

    def settle() -> None:
        if (address := g.get("led_to")) is None:
            sent.pop(key, None)
        own.set_result(address)
        for old in list(sent)[:-_MOST_REMEMBERED]:
            sent.pop(old, None)

    g.closing.callback(settle)
    return None


def remember_answer(response: Response) -> Response:
    g.led_to = response.location
    return response
