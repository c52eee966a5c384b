"""Honouring "keep that secret" when "that" is a recording which may not have been filed yet."""

from collections.abc import Sequence

from daystone.diary.entries import Entries
from daystone.diary.entry import Scope
from daystone.diary.scribe import Scribe
from daystone.diary.turns import Turns
from daystone.vault.bookkeeping import Bookkeeping


class Unfiled:
    def __init__(self, scribe: Scribe, entries: Entries, turns: Turns, bookkeeping: Bookkeeping) -> None:
        self._scribe = scribe
        self._entries = entries
        self._turns = turns
        self._bookkeeping = bookkeeping

    def includes(self, take_id: str) -> bool:
        return not self._entries.holds(take_id) and self._turns.by_id(take_id) is None

    def hide_latest_of(self, take_ids: Sequence[str]) -> bool:
        """Hide the first of these that is or becomes something to hide. False if none can."""
        for at, take_id in enumerate(take_ids):
            if self.includes(take_id):
                self._bookkeeping.put(f"secret {take_id}", " ".join(take_ids[at:]))
                return True
            if entry := self._entries.by_id(take_id, Scope.on_screen()):
                self._scribe.set_audience(entry, "secret")
                return True
            if self._scribe.hide_turn(take_id):
                return True
        return False

    def honour_for(self, take_id: str) -> None:
        """In the transaction that files a take: apply any request that was waiting for it."""
        if waiting := self._bookkeeping.take(f"secret {take_id}"):
            self.hide_latest_of(waiting.split())
