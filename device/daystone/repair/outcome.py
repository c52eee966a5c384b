"""What a repair did, and how to tell the owner."""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import pairwise

import msgspec
from msgspec import Struct

from daystone.text.language import Language
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.damaged_databases import STORED_FOR
from daystone.vault.database import Database

# Holds the outcome until it is returned, so that an interruption never hides a loss.
UNTOLD_OUTCOME = "untold repair"
_MOST_RANGES = 6
# Each of these has a sentence of its own when it is incomplete.
_TOLD_APART = ("entries", "reminders", "facts")


class KnownEntry(Struct):
    """An entry, as far as it is still known."""

    id: str | None
    day: date | None


class RepairOutcome(Struct):
    was_damaged: bool = False
    # It read a backup that an earlier repair went without.
    has_fetched: bool = False
    # Entries that are back as they were.
    from_backup: int = 0
    # Entries that are back as secret ones, since they may have been hidden, corrected or erased meanwhile.
    made_secret: list[KnownEntry] = []
    # By table, the secret entries that hold the words of a reminder, a fact or an edited day page.
    kept_as_secrets: dict[str, list[KnownEntry]] = {}
    # Entries whose recordings wait to be heard again. They will be secret too.
    heard_again: list[KnownEntry] = []
    lost: list[KnownEntry] = []
    # The tables of which something may be missing or out of date.
    incomplete: list[str] = []
    # How many entries the diary has now, with those in the trash.
    entries: int = 0
    recordings_mended: int = 0
    recordings_lost: list[KnownEntry] = []
    # The backup targets that may hold what is lost.
    unreachable: list[str] = []
    # The targets from which a later repair will fetch what is missing.
    awaited: list[str] = []
    # Those of them that were reached, and had no backup from before the damage.
    without_backup: list[str] = []
    # The backups so far are left as they are, and the next ones start afresh.
    has_new_device_folder: bool = msgspec.field(default=False, name="has_new_shelf")

    @property
    def has_losses(self) -> bool:
        changed = (self.made_secret, self.kept_as_secrets, self.heard_again)
        return any((*changed, self.lost, self.incomplete, self.recordings_lost, self.awaited))

    def save_until_told(self, database: Database) -> None:
        Bookkeeping(database).put(UNTOLD_OUTCOME, msgspec.json.encode(self).decode())

    def told_in(self, language: Language, day_name: Callable[[date], str] = date.isoformat) -> list[str]:
        """The gravest first."""
        texts = language.page

        def entries(name: str, named: list[KnownEntry]) -> str:
            days = texts["repair-comma"].join(
                day_name(first)
                if first == last
                else texts["repair-range"].format(first=day_name(first), last=day_name(last))
                for first, last in ranges(it.day for it in named if it.day)
            )
            when = texts["repair-days"].format(days=days) if days else ""
            return texts[name].format(count=len(named), when=when) if named else ""

        parts = dict.fromkeys(
            texts.get(f"repair-part-{it}", texts["repair-part-other"])
            for it in self.incomplete
            if it not in _TOLD_APART
        )
        has_read_backup = self.from_backup or self.made_secret
        uncounted = texts["repair-uncounted-since-backup" if has_read_backup else "repair-uncounted"]
        unawaited = [it for it in self.unreachable if it not in self.awaited]
        sentences = (
            "entries" in self.incomplete and uncounted.format(count=self.entries),
            entries("repair-lost", self.lost),
            *(
                texts["repair-not-there" if it in self.without_backup else "repair-awaited"].format(target=it)
                for it in self.awaited
            ),
            (verdict := self._verdict()) and texts[verdict],
            self.from_backup and texts["repair-from-backup"].format(count=self.from_backup),
            self.recordings_mended and texts["repair-recordings-mended"].format(count=self.recordings_mended),
            entries("repair-made-secret", self.made_secret),
            entries("repair-heard-again", self.heard_again),
            entries("repair-recordings-lost", self.recordings_lost),
            *(entries(f"repair-secret-{name}", named) for name, named in self.kept_as_secrets.items()),
            *(texts[f"repair-missing-{name}"] for name in ("reminders", "facts") if name in self.incomplete),
            parts and texts["repair-incomplete"].format(parts=texts["repair-comma"].join(parts)),
            *(texts["repair-unreachable"].format(target=it) for it in unawaited),
            self.has_new_device_folder and texts["repair-new-device-folder"],
            self.was_damaged and texts["repair-kept"].format(days=STORED_FOR.days),
        )
        return [sentence for sentence in sentences if isinstance(sentence, str) and sentence]

    def _verdict(self) -> str | None:
        if self.has_fetched:
            return "repair-fetched"
        if self.awaited and not self.was_damaged:
            return None
        if self.has_losses:
            return "repaired-in-part"
        return "repaired" if self.was_damaged or self.recordings_mended else "repair-needless"


def ranges(days: Iterable[date]) -> list[tuple[date, date]]:
    """A few that cover all the days, parted at the widest gaps."""
    if not (ordered := sorted(set(days))):
        return []
    gaps = [(end, start) for end, start in pairwise(ordered) if (start - end).days > 1]
    widest = sorted(sorted(gaps, key=lambda gap: gap[0] - gap[1])[: _MOST_RANGES - 1])
    bounds = [ordered[0], *(day for gap in widest for day in gap), ordered[-1]]
    return list(zip(bounds[::2], bounds[1::2], strict=True))
