"""What other features make from an entry's words. The scribe has it follow the entry, in one transaction."""

from collections.abc import Iterable
from typing import Protocol

from daystone.diary.entry import Entry


class EditedPages(Protocol):
    """Day pages that the owner has edited, which cannot simply be written again."""

    def follow_entries(self) -> None: ...

    def follow_correction(self, old: Entry, text: str) -> None: ...


class ReminderTexts(Protocol):
    """The words of reminders, by id."""

    def texts_of(self, reminder_ids: Iterable[str]) -> list[tuple[str, str]]: ...

    def reword(self, reminder_ids: Iterable[str], text: str) -> None: ...

    def finished(self) -> list[str]: ...

    def erase_finished(self) -> None: ...
