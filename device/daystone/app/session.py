"""The diary unlocked, with everything that works on it. One thread at a time may use a session."""

from collections import deque
from datetime import datetime
from functools import cached_property, partial

from daystone.app.chores import Chores
from daystone.app.device import Device
from daystone.app.editor import Editor
from daystone.conversation.conversation import Conversation
from daystone.conversation.dialogue import PastTurn
from daystone.conversation.hearing import Hearing
from daystone.conversation.lines import Line
from daystone.conversation.stand_in import StandIn, new_history
from daystone.repair.idle_checks import IdleChecks
from daystone.search.retelling import Reteller
from daystone.text.folding import simplified, traditional
from daystone.text.language import languages
from daystone.vault.keys import RootKey
from daystone.whole_diary import Diary


class Session:
    def __init__(self, device: Device, root: RootKey) -> None:
        self.device = device
        self.clock = device.clock
        self.preferences = device.preferences
        self.engines = device.engines
        self.vault = device.vault.open(root)
        try:
            self.diary = Diary(self.vault, self.engines.embedder)
        except BaseException:
            self.vault.database.close()
            raise
        self.backups = device.backups(self.vault)
        self.targets = self.backups.targets

    @cached_property
    def conversation(self) -> Conversation:
        reteller = Reteller(self.engines.language_models)
        return Conversation(self.diary, reteller, self.device.language, self)

    def stand_in(self, audience: str, history: deque[PastTurn] | None = None) -> StandIn:
        """With an earlier one's history, it carries on that conversation."""
        history = new_history() if history is None else history
        return StandIn(self.diary, self, self.device.language, audience, history)

    @cached_property
    def editor(self) -> Editor:
        return Editor(self.diary, self.conversation, self.clock)

    @cached_property
    def hearing(self) -> Hearing:
        script = traditional if self.device.settings.script == "traditional" else simplified
        return Hearing(self.vault.root, self.diary, self.conversation, self.engines, script, self.stand_in)

    @cached_property
    def chores(self) -> Chores:
        second_reader = self.diary.insight.second_reader(self.engines.language_models)
        idle_checks = IdleChecks(self.vault, self.device.models)
        return Chores(self.vault.spool, self.diary, self.hearing, self.clock, second_reader, idle_checks)

    def local_now(self) -> datetime:
        return self.clock.now().time.astimezone(self.clock.zone)

    def reload(self) -> None:
        """After the device has. The conversation starts afresh."""
        self.diary = Diary(self.vault, self.engines.embedder)
        for part in ("conversation", "editor", "hearing", "chores"):
            vars(self).pop(part, None)

    def voice_notices(self, code: str) -> list[Line]:
        """After a reply in this language: that a plainer voice stands in for its own, once."""
        bookkeeping, name = self.diary.bookkeeping, f"fallback-voice {code}"
        if not self.engines.is_stand_in(code) or not bookkeeping.is_news(name):
            return []
        notice = languages()[code].say("fallback-voice")
        self.device.tell(notice)
        return [Line(notice, code, once_heard=partial(bookkeeping.mark_told, name))]

    def close(self) -> None:
        self.device.forget()
        self.vault.database.close()
