"""Getting the models."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.app.model_fetcher import install_voice
from daystone.base.errors import BadInputError
from daystone.web.context import FormError, Notice, go, notice_of, page, rule, say, site

routes = Blueprint("models", __name__, url_prefix="/box/models")

LARGEST_VOICE = 200_000_000


@routes.get("")
def show() -> ResponseReturnValue:
    fetching, store = site().fetching, site().station.device.models
    is_running, models = fetching.is_running, store.listing()
    restricted = {
        it.role for it in models if not it.present and (pinned := store.pinned(it.role)) and pinned.notice
    }
    missing = sum(it.download_bytes for it in models if not it.present and it.role not in restricted)
    return page(
        "models.html",
        models=[(it, fetching.share_done(it), it.role in fetching.failures) for it in models],
        is_running=is_running,
        has_failed=any(not it.present and it.role in fetching.failures for it in models),
        missing=missing,
        restricted=restricted,
        lacks_mandarin=not store.find("voice-zh"),
    )


@routes.post("")
def fetch() -> ResponseReturnValue:
    site().fetching.start(with_restricted="restricted" in request.form)
    return go("models.show")


@routes.post("/voice")
@rule(body=LARGEST_VOICE)
def upload_voice() -> ResponseReturnValue:
    files = {
        (file.filename or "").rpartition(".")[2].lower(): file.read()
        for file in request.files.getlist("files")
    }
    try:
        if files.keys() != {"onnx", "json"}:
            raise FormError("voice-needs-two")
        install_voice(site().station.device, "zh", files["onnx"], files["json"])
    except BadInputError as error:
        return go("models.show", notice_of(error))
    site().station.core.reload()
    return go("models.show", Notice(say("voice-installed")))
