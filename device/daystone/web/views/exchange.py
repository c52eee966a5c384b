"""Import and export. Neither puts anything on the device's disk in the clear."""

import io
import zipfile
from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from daystone.appliance.lock_state import LockState
from daystone.diary.entry import Scope
from daystone.diary.imports.messages import RefusedError
from daystone.exchange import exporting, parsing
from daystone.exchange.import_files import uploaded_source
from daystone.exchange.importing import Importer
from daystone.exchange.written_dates import ORDERS
from daystone.web.context import opened, rule, say, service
from daystone.web.responses import Banner, FormError, go, news, notice_of, page

routes = Blueprint("exchange", __name__, url_prefix="/box")

LARGEST_UPLOAD = 300_000_000
_ENCODINGS = ("utf-8", "gb18030", "big5", "cp1252")
_NAMES = {"markdown": "diary", "native": "diary.jsonl", "dayone": "Daystone.json", "jrnl": "diary.json"}


@routes.get("/exchange")
def show() -> ResponseReturnValue:
    diary = opened().diary
    imports = [it for it in diary.imports.all() if (it.trashed if it.state == "undone" else it.entries)]
    return page(
        "exchange.html",
        imports=imports[::-1],
        formats=exporting.FORMATS,
        facts=len(diary.facts.current()),
        encodings=_ENCODINGS,
        largest=LARGEST_UPLOAD,
    )


@routes.post("/import")
@rule(body=LARGEST_UPLOAD)
def bring_in() -> ResponseReturnValue:
    """The page's script sends the files once to see what they hold, and again to add them."""
    files = {file.filename or "": file.read() for file in request.files.getlist("files") if file.filename}
    if not files:
        raise FormError("import-no-file")
    return {"html": _report(files)}


def _stop_if_locked(*_: object) -> None:
    service().lock_state.require_key()


def _report(files: dict[str, bytes]) -> str:
    session, form = opened(), request.form
    encoding = form.get("encoding") if form.get("encoding") in _ENCODINGS else None
    order = form.get("date-order") if form.get("date-order") in ORDERS else None
    importer, outcome = Importer(session.diary, session.vault), None
    options = parsing.Options(session.clock.zone, session.device.language, order, encoding)
    with uploaded_source(files) as source:
        read = parsing.read(source, options, _stop_if_locked)
        days = read.days()
        if not (days or read.bad or read.caveats):
            raise FormError("import-nothing")
        plan = importer.plan(read)
        if "add" in form:
            name = ", ".join(list(files)[:3])
            outcome = importer.add(plan, name, session.clock.now(), None, _stop_if_locked)
            service().do_chores()
    return render_template("import_report.html", read=read, plan=plan, days=days, outcome=outcome)


@routes.post("/import/<import_id>/undo")
def undo(import_id: str) -> ResponseReturnValue:
    try:
        undone = Importer(opened().diary, opened().vault).undo(import_id, opened().clock.now())
    except RefusedError as error:
        return go("exchange.show", notice_of(error))
    details = say("import-memos-dropped", count=undone.memos_dropped) if undone.memos_dropped else ""
    text = f"{say('import-undone', count=undone.made.entries)} {details}".strip()
    back = url_for("exchange.redo", import_id=import_id) if undone.made.entries else None
    return go("exchange.show", Banner(text, undo=back))


@routes.post("/import/<import_id>/redo")
def redo(import_id: str) -> ResponseReturnValue:
    try:
        made = Importer(opened().diary, opened().vault).redo(import_id)
    except RefusedError as error:
        return go("exchange.show", notice_of(error))
    service().do_chores()
    return go("exchange.show", news("import-redone", count=made.trashed))


@routes.post("/export")
def take_out() -> ResponseReturnValue:
    if (chosen := request.form.get("format", "")) not in exporting.FORMATS:
        abort(400)
    scope = Scope.on_screen() if "secret" in request.form else Scope.without_secrets()
    name = f"daystone-{chosen}-{opened().clock.now().time:%Y-%m-%d}.zip"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(_zipped(service().lock_state, chosen, scope), headers=headers, mimetype="application/zip")


class _Outlet(io.RawIOBase):
    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, content: bytes) -> int:  # type: ignore[override]
        self._held += content
        return len(content)

    def drained(self) -> Iterator[bytes]:
        content, self._held = bytes(self._held), bytearray()
        yield from filter(None, [content])


def _zipped(lock_state: LockState, chosen: str, scope: Scope) -> Iterator[bytes]:
    """As it is made. If the diary is locked meanwhile it breaks off, and the browser says that it failed."""
    outlet = _Outlet()
    with (
        lock_state.borrow() as session,
        zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        export = exporting.Export(session.diary, scope)
        for name, chunks in export.files(chosen, _NAMES.get(chosen, "diary.journal")):
            with archive.open(name, "w") as file:
                for chunk in chunks:
                    lock_state.require_key()
                    file.write(chunk)
                    yield from outlet.drained()
    yield from outlet.drained()
