"""One running box that is used in every way at once: the button, the page, the command line and MCP.

Everything is real but the models and the hardware, and chores are done only when asked for.
"""

import asyncio
import errno
import json
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch
from urllib.parse import urlsplit

from click.testing import CliRunner
from mcp import Client

from daystone.appliance.playback import Performance
from daystone.appliance.responder import Job
from daystone.audio import join
from daystone.base.cancellation import never
from daystone.base.errors import DaystoneError
from daystone.cli.main import daystone as command_line
from daystone.diary.entry import new_id
from daystone.engines.recogniser import Transcript
from daystone.mcp.server import make_server
from daystone.mcp.tools import Grant, Tools
from daystone.text.language import languages
from daystone.vault.spool import TakeInfo
from tests.fakes import FakeClock, at, tone
from tests.web.forms import fields_of, parsed
from tests.web.site import Service, Visitor

_SECONDS_A_TEXT = 0.1


class Clock(FakeClock):
    def __init__(self, *_):
        self.moment = replace(at("2026-12-31T13:00"), is_given=False)

    def now(self):
        return self.moment

    def wait(self, **interval):
        self.moment = replace(self.moment, time=self.moment.time + timedelta(**interval))


class Recogniser:
    """Tells the recordings apart by their length, so they may be heard in any order."""

    name = "fake"

    def __init__(self):
        self.texts = []

    def sound_of(self, text):
        self.texts.append(text)
        return tone(len(self.texts) * _SECONDS_A_TEXT)

    def transcribe(self, sounds, cancelled=never):
        return Transcript(self.texts[round(join(sounds).seconds / _SECONDS_A_TEXT) - 1], "en")


class Unqueued(Performance):
    def say(self, sound):
        pass

    chime = say


class Household(ExitStack):
    def __init__(self, home, monkeypatch):
        super().__init__()
        monkeypatch.setenv("TZ", "Europe/London")
        monkeypatch.setattr("daystone.app.device.SystemClock", Clock)
        monkeypatch.setattr("daystone.app.device.zone_of", lambda _: Clock.zone)
        monkeypatch.setattr("daystone.vault.reserve.LOW_SPACE_BYTES", 0)
        for language in languages().values():
            monkeypatch.setattr(language.about, "openings", ())
        self.service = service = self.enter_context(Service(home))
        monkeypatch.setattr("daystone.cli.opening.this_device", lambda: service.device)
        monkeypatch.setattr("daystone.cli.opening.unlock", lambda _: service.root)
        self.clock, self.phone = service.device.clock, Visitor(service)
        self.recogniser = service.engines.quick_one = Recogniser()
        self.phone.sign_in()
        # A connection of the test's own, which stays open while the box is locked.
        self.session = self.enter_context(service.opened())
        self.diary = self.session.diary

    @property
    def is_locked(self):
        return self.service.lock_state.session is None

    def lock(self):
        self.service.lock()

    def unlock(self):
        self.phone.sign_in()
        self.rest()

    def rest(self):
        def do_chores():
            assert list(self.service.lock_state.session.chores.catch_up(self.clock.now(), never)) == []

        self.service.worker.call(do_chores).result()

    def speaks(self, text, is_heard=True):
        self.clock.wait(seconds=20)
        voice, performance = self.service.engines.the_voice, Unqueued()
        voice.said.clear()
        take = self.service.device.spool.seal([self.recogniser.sound_of(text)], TakeInfo(self.clock.now()))
        self.service.worker.submit(Job(performance, take))
        self._wait_for_worker()
        if is_heard:
            performance.heard.set_result(True)
            self._wait_for_worker()
        return " ".join(voice.said)

    def types(self, text, is_heard=True):
        self.clock.wait(seconds=20)
        answer = self.phone.send(f"/talk/text/{new_id()}", text)
        pieces = [json.loads(line) for line in answer.text.splitlines()]
        if is_heard:
            assert self.phone.send(pieces[-1]["receipt"], "").status_code == 204
        return " ".join(piece["line"] for piece in pieces if "line" in piece)

    def talks(self, text, is_heard=True):
        """On the command line, where each turn starts a new conversation."""
        if is_heard:
            return json.loads(self.runs("talk", text, "--json"))["reply"]
        self.clock.wait(seconds=20)
        with patch("daystone.cli.talk.show", side_effect=OSError(errno.EIO, "The terminal has gone")) as show:
            CliRunner().invoke(command_line, ["talk", text])
        return show.call_args.args[1]

    def runs(self, *arguments):
        """What it printed, or None if it refused."""
        self.clock.wait(seconds=20)
        done = CliRunner().invoke(command_line, list(map(str, arguments)))
        if isinstance(done.exception, DaystoneError):
            return None
        assert done.exit_code == 0, done.exception
        return done.stdout

    def calls(self, audience, tool, /, **arguments):
        """What an MCP client got, or None if it was refused."""
        self.clock.wait(seconds=20)

        async def call():
            async with Client(make_server(Tools(self.session, Grant(audience, may_change=True)))) as client:
                return await client.call_tool(tool, arguments)

        result = asyncio.run(call())
        return None if result.is_error else json.dumps(result.structured_content, ensure_ascii=False)

    def submits(self, path, action, **changes):
        """Open a page, and send the form whose address ends in `action`. False if it was refused."""
        self.clock.wait(seconds=20)
        forms = parsed(self.phone.get(path)).select("main form")
        form = next((it for it in forms if urlsplit(it.get("action", path)).path.endswith(action)), None)
        if form is None:
            return False
        fields = fields_of(form.button).to_dict()
        changes = {name: new(fields[name]) if callable(new) else new for name, new in changes.items()}
        answer = self.phone.post(form.get("action", path), fields | changes)
        return answer.status_code == 200 and not parsed(answer).select("main > .trouble:not([hidden])")

    def tables(self):
        rows = self.session.vault.database.rows
        names = [name for (name,) in rows("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return {name: repr(rows(f'SELECT * FROM "{name}"')).lower() for name in names}

    def _wait_for_worker(self):
        self.service.worker.call(lambda: None).result()
