"""The one way into the diary.

Whoever adds, corrects, hides, deletes or erases does it here. The scribe works out an entry's language,
secrecy and tags from its words, and makes whatever was made from an entry follow it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, tzinfo

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.diary.afterthoughts import Afterthoughts
from daystone.diary.entries import Entries, check_text
from daystone.diary.entry import Entry, History, Scope, Utterance
from daystone.diary.facts.store import LONGEST_FACT, Fact, Facts
from daystone.diary.followers import EditedPages, ReminderTexts
from daystone.diary.imports.store import Imports
from daystone.diary.redating import redate
from daystone.diary.secrecy import asks_for_secrecy
from daystone.diary.sharing.profile import Profile
from daystone.diary.shredder import Shredder
from daystone.diary.sources import Sources
from daystone.diary.tags.spoken import tags_in
from daystone.diary.trash import Trash
from daystone.diary.turns import StoredTurn, Turns
from daystone.hardware.clock import Start
from daystone.text.language import Language, language_of, languages
from daystone.text.normalising import normalised
from daystone.text.rewording import reworded
from daystone.text.sentences import clauses
from daystone.text.words import content_stems
from daystone.vault.database import Database


class Scribe:
    def __init__(
        self,
        database: Database,
        entries: Entries,
        shredder: Shredder,
        reminders: ReminderTexts,
        pages: EditedPages,
    ) -> None:
        self._database = database
        self._entries = entries
        self._shredder = shredder
        self._reminders = reminders
        self._pages = pages
        self._trash = Trash(database, entries, shredder)
        self._turns = Turns(database, shredder)
        self._facts = Facts(database)
        self._sources = Sources(database)
        self._afterthoughts = Afterthoughts(database, entries)

    def withdrawals(self) -> int:
        """Grows whenever words that could be spoken a moment ago may no longer be."""
        return self._database.value("SELECT count FROM withdrawals") or 0

    def add(self, said: Utterance) -> Entry:
        """The words of another diary were not addressed to this one, so they ask for nothing."""
        with self._database.transaction():
            if not said.imported:
                asked = tags_in(said.text, languages()[said.language])
                tags = tuple(dict.fromkeys((*said.marks.tags, *asked)))
                said = replace(said, marks=replace(said.marks, tags=tags))
                if asks_for_secrecy(said.text):
                    self._hide_facts_outdated_by(said)
                    said = replace(said, audience="secret")
            entry = self._entries.add(said)
            # A voice memo that was being heard while its import was undone.
            if said.import_id and said.heard_by:
                self.follow_undone_import(said.import_id, [entry.seq], entry.moment)
        return entry

    def add_afterthought(self, about: Entry, said: Utterance) -> Entry:
        """It is as secret as what it is about, and is not shared along with it."""
        with self._database.transaction():
            about_now = self._entries.anywhere(about.id)
            is_secret = (about_now or about).audience == "secret"
            entry = self.add(replace(said, audience="secret") if is_secret else said)
            if about_now:
                self._afterthoughts.link(entry, about_now)
        return entry

    def add_to_profile(self, topic: str, said: Utterance) -> Entry:
        with self._database.transaction():
            Profile(self._database, self._entries).put(topic, entry := self.add(said))
        return entry

    def add_fact(
        self, text: str, language: Language, now: Moment, instead_of: Fact | None = None
    ) -> Entry | list[Fact]:
        """Returns the facts that it replaces; or, if it asks for secrecy, the entry that it became."""
        with self._database.transaction():
            fact, replaced = self._facts.add(text, language_of(text, language), now.diary_day, instead_of)
            return (asks_for_secrecy(text) and self.hide_fact(fact, now)) or replaced

    def save_turn(self, turn_id: str, correction: str | None = None) -> Entry:
        """Make an entry of words that were taken for something else, under the time they were said."""
        with self._database.transaction():
            if (turn := self._turns.by_id(turn_id)) is None:
                raise BadInputError("That turn has been kept already, or has expired.")
            self._turns.hand_over(turn_id)
            entry = self.add(_corrected(turn, correction) if correction else turn.said)
            if entry.audience == "secret":
                self.set_audience(entry, "secret")
        return entry

    def correct(self, entry: Entry, text: str) -> Entry:
        """The owner's text, which no recogniser changes again. Returns the entry as it now is."""
        check_text(text := text.strip())
        with self._database.transaction():
            old = self._current(entry)
            self._entries.correct(old, text, language_of(text, languages()[old.language]).code)
            self._pages.follow_correction(old, text)
            self._reword_what_came_of(old, text)
            return self._obey_new_words(old)

    def rehear(self, entry: Entry, text: str, language: str, heard_by: str) -> None:
        """A better hearing. If the owner has corrected the entry, even a moment ago, their text stays."""
        with self._database.transaction():
            if old := self._entries.anywhere(entry.id):
                self._entries.rewrite(old, text, language, heard_by)
                self._obey_new_words(old)

    def reread(self, entry: Entry, said: Utterance) -> None:
        """A better reading of what was imported, which asks for nothing."""
        with self._database.transaction():
            old = self._current(entry)
            self._entries.reread(old, said)
            self._pages.follow_correction(old, self._current(old).text)

    def move(self, entry: Entry, moment: Moment, day: date) -> None:
        self._entries.move(entry, moment, day)

    def redate(self, starts: Mapping[str, Start], zone: tzinfo) -> None:
        redate(self._database, self._entries, starts, zone)

    def set_tags(self, entry: Entry, tags: Sequence[str]) -> None:
        self._entries.set_tags(entry, tags)

    def set_audience(self, entry: Entry, audience: str) -> None:
        with self._database.transaction():
            self._entries.set_audience(entry, audience)
            if audience == "secret":
                self._turns.hide(self._sources.of([entry.id]))
                for fact in self._silence_what_came_of([entry]):
                    self.hide_fact(fact, entry.moment)
            self._pages.follow_entries()

    def hide_fact(self, fact: Fact, now: Moment) -> Entry | None:
        """Any fact may be spoken, so it becomes a secret entry, and so does each of its former values."""
        with self._database.transaction():
            hidden = [self._as_secret_entry(it, now) for it in (fact, *self._facts.former_values(fact))]
        return hidden[0]

    def hide_turn(self, turn_id: str) -> bool:
        """Should it ever be saved, it will be secret. True if it asked for something, which is now hidden."""
        with self._database.transaction():
            if (turn := self._turns.by_id(turn_id)) is None:
                return False
            self._turns.hide([turn_id])
            if self._turns.end_waiting(turn_id):
                return bool(self.save_turn(turn_id))
            facts, made = self._facts_from([turn_id]), self._sources.made_from([turn_id])
            entries = [it for it in map(self._entries.anywhere, made) if it and it.audience != "secret"]
            for entry in entries:
                self.set_audience(entry, "secret")
            for fact in facts:
                self.hide_fact(fact, turn.said.moment)
        return bool(facts or entries)

    def trash(self, entry: Entry, now: Moment) -> bool:
        """False if it was in the trash already."""
        return bool(self.trash_many([entry.seq], now))

    def restore(self, entry: Entry) -> bool:
        """False if it was not in the trash."""
        return bool(self.restore_many([entry.seq]))

    def trash_many(self, seqs: Sequence[int], now: Moment) -> int:
        with self._database.transaction():
            count = self._trash.put(seqs, now)
            self._pages.follow_entries()
        return count

    def follow_undone_import(self, import_id: str, seqs: Sequence[int], now: Moment) -> None:
        """Entries that arrive after their import was undone join the rest, and come back with them."""
        if (undone := Imports(self._database).undone_at(import_id)) is not None:
            self.trash_many(seqs, Moment.from_row((undone, *now.row[1:])))

    def restore_many(self, seqs: Sequence[int]) -> int:
        with self._database.transaction():
            count = self._trash.restore(seqs)
            self._pages.follow_entries()
        return count

    def clean_up(self, seqs: Sequence[int], now: Moment) -> int:
        with self._database.transaction():
            self._trash.record_clean_up(now)
            return self.trash_many(seqs, now)

    def undo_clean_up(self) -> int:
        with self._database.transaction():
            return self.restore_many(self._trash.take_clean_up())

    def empty_trash(self) -> int:
        """With it go former facts, reminders that are over, and the turns that any of them came from."""
        with self._database.transaction():
            self._pages.follow_entries()
            ids = self._trash.ids()
            sources = (self._entries.anywhere(it) for it in self._sources.in_use(ids))
            facts = [*self._silence_what_came_of(list(filter(None, sources))), *self._facts.former()]
            things = [*ids, *(fact.id for fact in facts), *self._reminders.finished()]
            self._turns.erase(self._sources.of(things))
            for fact in facts:
                self._facts.erase(fact)
            self._reminders.erase_finished()
            count = self._trash.erase()
        self._shredder.finish()
        self._shredder.erase_old_copies()
        return count

    def _current(self, entry: Entry) -> Entry:
        if (current := self._entries.anywhere(entry.id)) is None:
            raise BadInputError("That entry has been erased.")
        return current

    def _obey_new_words(self, old: Entry) -> Entry:
        """Only what the old words did not ask for too: the owner may have overruled those."""
        new = self._current(old)
        if asks_for_secrecy(new.text) and not asks_for_secrecy(old.text):
            self.set_audience(new, "secret")
        was_asked, is_asked = (tags_in(it.text, languages()[it.language]) for it in (old, new))
        if was_asked != is_asked:
            others = (tag for tag in new.marks.tags if tag not in was_asked)
            self.set_tags(new, list(dict.fromkeys((*others, *is_asked))))
        return self._current(old)

    def _reword_what_came_of(self, old: Entry, text: str) -> None:
        untitled = languages()[old.language].say("remind-untitled")
        for reminder_id, words in self._reminders.texts_of(self._sources.made_from([old.id])):
            if (new := reworded(words, old.text, text)) != words:
                self._reminders.reword([reminder_id], new or untitled)
        for fact in self._facts_from([old.id]):
            if not (new := reworded(fact.text, old.text, text)):
                self._facts.erase(fact)
            elif new != fact.text:
                self._facts.reword(fact, new)

    def _hide_facts_outdated_by(self, said: Utterance) -> None:
        """A new value that is given in secret must not leave the old one to be told as if it held."""
        language = languages()[said.language]
        for clause in clauses(said.text[:LONGEST_FACT]):
            for slots in language.wordings["remember"].slots(normalised(clause, language)):
                for fact in self._facts.outdated_by(slots["fact"], language):
                    self.hide_fact(fact, said.moment)

    def _silence_what_came_of(self, entries: list[Entry]) -> list[Fact]:
        """A reminder still rings, without its words. Returns the facts, which cannot do without theirs."""
        for entry in entries:
            untitled = languages()[entry.language].say("remind-untitled")
            self._reminders.reword(self._sources.made_from([entry.id]), untitled)
        return self._facts_from([entry.id for entry in entries])

    def _facts_from(self, sources: list[str]) -> list[Fact]:
        return list(filter(None, map(self._facts.by_id, self._sources.made_from(sources))))

    def _as_secret_entry(self, fact: Fact, now: Moment) -> Entry | None:
        """Made of the words that gave the fact, with their recording, for as long as those are stored."""
        if self._facts.by_id(fact.id) is None:
            return None
        sources, words = self._sources.of([fact.id]), content_stems(fact.text)
        self._facts.erase(fact)
        self._turns.hide(sources)
        entries = list(filter(None, (self._entries.by_id(it, Scope.on_screen()) for it in sources)))
        for entry in entries:
            self.set_audience(entry, "secret")
        turns = (turn.said for turn in map(self._turns.by_id, sources) if turn)
        if held := next((it for it in entries if words <= content_stems(it.text)), None):
            hidden = self._current(held)
        elif said := next((it for it in turns if words <= content_stems(it.text)), None):
            is_all_it_said = not self._sources.made_from([said.id])
            hidden = self.save_turn(said.id, fact.text if is_all_it_said else None)
        else:
            noon = datetime.combine(fact.day, time(12), now.time.tzinfo)
            moment = now if fact.day == now.diary_day else Moment(noon, now.zone)
            hidden = self.add(Utterance(fact.text, fact.language, moment, audience="secret"))
        self._sources.link(hidden.id, sources)
        return hidden


def _corrected(turn: StoredTurn, text: str) -> Utterance:
    """What was heard stays beside the owner's text, and a secret stays one whatever that says."""
    said, text = turn.said, text.strip()
    return replace(
        said,
        text=text,
        language=language_of(text, languages()[said.language]).code,
        settled=True,
        audience="secret" if asks_for_secrecy(said.text) else said.audience,
        history=History(said.day, said.origin, said.text if said.text not in ("", text) else None),
    )
