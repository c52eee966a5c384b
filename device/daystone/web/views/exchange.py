"""Import and export. Neither puts anything on the device's disk in the clear."""

import io
import zipfile
from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from daystone.assembly.station import Station
from daystone.exchange import exporting, reading
from daystone.exchange.importing import Importer
from daystone.exchange.source import uploaded_source
from daystone.exchange.written_dates import ORDERS
from daystone.memory.entry import Scope
from daystone.web.context import FormError, Notice, go, opened, page, rule, say, site

routes = Blueprint("exchange", __name__, url_prefix="/box")

LARGEST_UPLOAD = 300_000_000
_NAMES = {"markdown": "diary", "native": "diary.jsonl", "dayone": "Daystone.json", "jrnl": "diary.json"}


@routes.get("/exchange")
def show() -> ResponseReturnValue:
    imports = [each for each in opened().diary.imports.all() if each.state != "undone" and each.entries]
    return page("exchange.html", imports=imports[::-1], formats=exporting.FORMATS, largest=LARGEST_UPLOAD)


@routes.post("/import")
@rule(body=LARGEST_UPLOAD)
def bring_in() -> ResponseReturnValue:
    """The page's script sends the files once to see what they hold, and again to add them."""
    daystone, form = opened(), request.form
    files = {file.filename or "": file.read() for file in request.files.getlist("files") if file.filename}
    if not files:
        raise FormError("import-no-file")
    order = form.get("date-order") if form.get("date-order") in ORDERS else None
    stop_if_locked = site().station.stop_if_locked
    importer, outcome = Importer(daystone.diary, daystone.vault), None
    with uploaded_source(files) as source:
        read = reading.read(
            source,
            reading.Options(daystone.clock.zone, daystone.installation.language, order),
            stop_if_locked,
        )
        days = read.days()
        if not days and not read.bad:
            raise FormError("import-nothing")
        plan = importer.plan(read)
        if "add" in form:
            outcome = importer.add(
                plan, ", ".join(list(files)[:3]), daystone.clock.now(), None, stop_if_locked
            )
            site().station.core.do_chores()
    return {"html": render_template("import_report.html", read=read, plan=plan, days=days, outcome=outcome)}


@routes.post("/import/<import_id>/undo")
def undo(import_id: str) -> ResponseReturnValue:
    undone = Importer(opened().diary, opened().vault).undo(import_id, opened().clock.now())
    return go("exchange.show", Notice(say("import-undone", count=undone.entries)))


@routes.post("/export")
def take_out() -> ResponseReturnValue:
    if (chosen := request.form.get("format")) not in exporting.FORMATS or chosen is None:
        abort(400)
    scope = Scope.on_screen() if "secret" in request.form else Scope.without_secrets()
    name = f"daystone-{chosen}-{opened().clock.now().time:%Y-%m-%d}.zip"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(_zipped(site().station, chosen, scope), headers=headers, mimetype="application/zip")


class _Outlet(io.RawIOBase):
    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, content: bytes) -> int:  # type: ignore[override]
        self._held += content
        return len(content)

    def drained(self) -> Iterator[bytes]:
        content, self._held = bytes(self._held), bytearray()
        yield from filter(None, [content])


def _zipped(station: Station, chosen: str, scope: Scope) -> Iterator[bytes]:
    """As it is made. If the diary is locked meanwhile it breaks off, and the browser says that it failed."""
    outlet = _Outlet()
    with (
        station.opened() as daystone,
        zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, chunks in exporting.Export(daystone.diary, scope).files(
            chosen, _NAMES.get(chosen, "diary.journal")
        ):
            with archive.open(name, "w") as file:
                for chunk in chunks:
                    station.stop_if_locked()
                    file.write(chunk)
                    yield from outlet.drained()
    yield from outlet.drained()
