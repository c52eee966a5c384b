"""An unlocked diary, with everything that works on it."""

from collections.abc import Callable
from functools import cached_property

from daystone.appliance.chores import Chores
from daystone.assembly.installation import Installation
from daystone.language import languages
from daystone.language.script import simplified, traditional
from daystone.memory.diary import Diary
from daystone.memory.retelling import Reteller
from daystone.skills.conversation import Conversation
from daystone.skills.hearing import Hearing
from daystone.skills.reply import Line
from daystone.skills.request import Box
from daystone.vault.keys import RootKey


class Daystone:
    def __init__(self, installation: Installation, root: RootKey, tell: Callable[[str], None]) -> None:
        """`tell` shows a notice to the owner."""
        self.installation = installation
        self.clock = installation.clock
        self.engines = installation.engines
        self.vault = installation.vault.open(root)
        self.diary = Diary(self.vault, self.engines.embedder)
        self.backups = installation.backups(self.vault)
        self._tell = tell

    @cached_property
    def conversation(self) -> Conversation:
        here = self.installation
        return Conversation(
            self.diary,
            Reteller(self.engines.language_models),
            here.language,
            Box(here.preferences, here.clock, self.backups.targets),
        )

    @cached_property
    def hearing(self) -> Hearing:
        script = traditional if self.installation.settings.script == "traditional" else simplified
        return Hearing(self.vault.root, self.diary, self.conversation, self.engines, script)

    @cached_property
    def chores(self) -> Chores:
        return Chores(self.vault.spool, self.diary, self.hearing, self.clock)

    def reload(self) -> None:
        """After the installation has. The conversation starts afresh."""
        self.diary = Diary(self.vault, self.engines.embedder)
        for part in ("conversation", "hearing", "chores"):
            vars(self).pop(part, None)

    def voice_notices(self, code: str) -> list[Line]:
        """After a reply in this language: that a plainer voice stands in for its own, once."""
        if not self.engines.is_stand_in(code) or not self.diary.notes.is_news(f"fallback-voice {code}"):
            return []
        notice = languages()[code].say("fallback-voice")
        self._tell(notice)
        return [Line(notice, code)]

    def close(self) -> None:
        """Also lets go of the conversation, and of every cache that has seen the diary's words."""
        self.conversation.forget()
        self.engines.forget()
        self.vault.database.close()
        for language in languages().values():
            language.forget()
