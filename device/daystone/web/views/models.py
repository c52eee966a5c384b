"""Getting the models."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.app.new_models import fetch_models, install_voice
from daystone.appliance.service import Service
from daystone.base.errors import BadInputError, DaystoneError
from daystone.web.context import rule, service
from daystone.web.responses import FormError, go, news, notice_of, page

routes = Blueprint("models", __name__, url_prefix="/box/models")

LARGEST_VOICE = 200_000_000


@routes.get("")
def show() -> ResponseReturnValue:
    task, store = service().model_fetch, service().device.models
    is_running, models = not task.has_ended(), store.listing()
    failures = task.result if isinstance(task.result, set) else set()
    restricted = {
        it.role for it in models if not it.present and (pinned := store.pinned(it.role)) and pinned.notice
    }
    missing = sum(it.download_bytes for it in models if not it.present and it.role not in restricted)
    return page(
        "models.html",
        models=[(it, store.share_fetched(it), it.role in failures) for it in models],
        is_running=is_running,
        has_failed=any(not it.present and it.role in failures for it in models),
        missing=missing,
        restricted=restricted,
        lacks_mandarin=not store.find("voice-zh"),
    )


@routes.post("")
def fetch() -> ResponseReturnValue:
    service().model_fetch.start(partial(_fetch_and_use, service(), "restricted" in request.form))
    return go("models.show")


def _fetch_and_use(running: Service, with_restricted: bool) -> set[str]:
    failures = fetch_models(running.device, with_restricted)
    with suppress(DaystoneError):
        running.reload()
    return failures


@routes.post("/voice")
@rule(body=LARGEST_VOICE)
def upload_voice() -> ResponseReturnValue:
    uploads = request.files.getlist("files")
    files = {(file.filename or "").rpartition(".")[2].lower(): file.read() for file in uploads}
    try:
        if files.keys() != {"onnx", "json"}:
            raise FormError("voice-needs-two")
        install_voice(service().device, "zh", files["onnx"], files["json"])
    except BadInputError as error:
        return go("models.show", notice_of(error))
    service().reload()
    return go("models.show", news("voice-installed"))
