"""What a repair did, and how to tell the owner."""

from datetime import date

from msgspec import Struct

from daystone.language.language import Language
from daystone.vault.wrecks import KEPT_FOR

_MOST_DAYS_NAMED = 30


class Named(Struct):
    """An entry, as far as it is still known."""

    id: str | None
    day: date | None


class Outcome(Struct):
    was_damaged: bool = False
    # Entries that are back as they were.
    from_backup: int = 0
    # Entries that are back as secret ones, since they may have been hidden, corrected or erased meanwhile.
    made_secret: list[Named] = []
    # Entries whose recordings wait to be heard again. They will be secret too.
    heard_again: list[Named] = []
    lost: list[Named] = []
    # The tables of which something may be missing or out of date.
    incomplete: list[str] = []
    recordings_mended: int = 0
    recordings_lost: list[Named] = []
    # The backup targets that may hold what is lost.
    unreachable: list[str] = []
    # The backups so far are left as they are, and the next ones start afresh.
    has_new_shelf: bool = False

    @property
    def has_losses(self) -> bool:
        return any((self.made_secret, self.heard_again, self.lost, self.incomplete, self.recordings_lost))

    def told_in(self, language: Language) -> list[str]:
        texts = language.page

        def entries(name: str, named: list[Named]) -> str:
            days = [str(day) for day in sorted({it.day for it in named if it.day})]
            shown = days[:_MOST_DAYS_NAMED] + ["…"] * (len(days) > _MOST_DAYS_NAMED)
            when = texts["repair-days"].format(days=texts["repair-comma"].join(shown)) if days else ""
            return texts[name].format(count=len(named), when=when) if named else ""

        parts = dict.fromkeys(
            texts.get(f"repair-part-{it}", texts["repair-part-other"]) for it in self.incomplete
        )
        is_mended = self.was_damaged or self.recordings_mended
        sentences = (
            texts["repaired-in-part" if self.has_losses else "repaired" if is_mended else "repair-needless"],
            self.from_backup and texts["repair-from-backup"].format(count=self.from_backup),
            self.recordings_mended and texts["repair-recordings-mended"].format(count=self.recordings_mended),
            entries("repair-made-secret", self.made_secret),
            entries("repair-heard-again", self.heard_again),
            entries("repair-lost", self.lost),
            entries("repair-recordings-lost", self.recordings_lost),
            parts and texts["repair-incomplete"].format(parts=texts["repair-comma"].join(parts)),
            *(texts["repair-unreachable"].format(target=target) for target in self.unreachable),
            self.has_new_shelf and texts["repair-new-shelf"],
            self.was_damaged and texts["repair-kept"].format(days=KEPT_FOR.days),
        )
        return [sentence for sentence in sentences if isinstance(sentence, str) and sentence]
