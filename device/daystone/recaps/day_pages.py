"""Each day as one page, twice: a private one, and a shareable one that knows only of the shared entries."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, TypeAlias

import msgspec

from daystone.base.days import Days
from daystone.diary.choices import Choices
from daystone.diary.entries import Entries, check_text
from daystone.diary.entry import Entry, Scope
from daystone.insight.subjects import of_kind
from daystone.insight.surveys import Surveys
from daystone.recaps.highlights import Highlights
from daystone.recaps.page_cuts import PageCuts, quotes_from
from daystone.text.language import languages
from daystone.text.markup import strip_markup
from daystone.vault.database import Database, as_json
from daystone.when.calendar import one_day

PageKind: TypeAlias = Literal["private", "shareable"]

SCOPES: dict[PageKind, Scope] = {"private": Scope.without_secrets(), "shareable": Scope.shared_with("family")}
CAUGHT_UP_DAYS = 7
_PAGE_SECONDS = 150
_MOST_NAMED = 6


@dataclass(frozen=True)
class DayPage:
    day: date
    kind: PageKind
    text: str
    is_edited: bool
    # The entries that it was made from.
    seqs: tuple[int, ...]


class DayPages:
    def __init__(self, database: Database, entries: Entries, choices: Choices, surveys: Surveys) -> None:
        self._database = database
        self._entries = entries
        self._choices = choices
        self._highlights = Highlights(entries)
        self._surveys = surveys
        self.cuts = PageCuts(database, entries, SCOPES)

    def write_next(self, today: date) -> bool:
        """Write a page that is outdated, or missing from the last seven days; False when none is."""
        with self._database.transaction():
            self.cuts.follow_entries()
            due = self._database.rows("SELECT day, kind FROM day_pages WHERE text = '' LIMIT 1")
            due = due or self._missing(today)
            for day, kind in due[:1]:
                self._write(date.fromordinal(day), kind)
        return bool(due)

    def of(self, day: date, kind: PageKind) -> DayPage | None:
        """Never an outdated one, which may tell of an entry that has since been hidden."""
        self.cuts.follow_entries()
        sql = "SELECT text, edited, sources FROM day_pages WHERE day = ? AND kind = ?"
        if [text for text, *_ in self._database.rows(sql, (day.toordinal(), kind))] == [""]:
            with self._database.transaction():
                self._write(day, kind)
        for text, is_edited, sources in self._database.rows(sql, (day.toordinal(), kind)):
            return DayPage(day, kind, text.strip(), bool(is_edited), tuple(msgspec.json.decode(sources)))
        return None

    def is_all_within(self, page: DayPage, scope: Scope) -> bool:
        """False if an entry behind it was erased by a release that left its words in the page."""
        return len(self._entries.by_seq(page.seqs, scope)) == len(page.seqs)

    def edit(self, day: date, kind: PageKind, text: str) -> None:
        """The owner has now seen it beside the day's entries as they stand."""
        check_text(text)
        with self._database.transaction():
            seqs = self._entries.seqs_within(one_day(day), SCOPES[kind])
            # The form may have been open since before one of these was hidden.
            hidden = self._entries.select("day = ? AND (audience = 'secret' OR trashed)", (day.toordinal(),))
            seqs += [entry.seq for entry in hidden if quotes_from(text, entry)]
            self._put(day, kind, True, seqs, text)
            self.cuts.follow_entries()

    def discard_edit(self, day: date, kind: PageKind) -> None:
        with self._database.transaction():
            self._put(day, kind, False, [], "")
            self.cuts.discard(day, kind)

    def _missing(self, today: date) -> list[tuple[int, PageKind]]:
        if not self._choices.get().day_pages:
            return []
        days = Days(today - timedelta(days=CAUGHT_UP_DAYS), today - timedelta(days=1))
        sql = "SELECT day, kind FROM day_pages WHERE day BETWEEN ? AND ?"
        written = self._database.rows(sql, days.ordinals)
        return [
            (day, kind)
            for kind, scope in SCOPES.items()
            for _, day in self._entries.outline(days, scope)
            if (day, kind) not in written
        ]

    def _write(self, day: date, kind: PageKind) -> None:
        page, key = "day_pages WHERE day = ? AND kind = ?", (day.toordinal(), kind)
        self._database.rows(f"DELETE FROM {page} AND NOT edited", key)
        is_edited = self._database.rows(f"SELECT 1 FROM {page}", key)
        if not is_edited and (entries := self._entries.within(one_day(day), SCOPES[kind])):
            self._put(day, kind, False, [it.seq for it in entries], self._composed(entries, SCOPES[kind]))

    def _composed(self, entries: list[Entry], scope: Scope) -> str:
        """In the owner's words. Only the private page says whom they were about, and how they felt."""
        language = languages()[Counter(entry.language for entry in entries).most_common(1)[0][0]]
        quotes = self._highlights.of_entries(entries, scope, _PAGE_SECONDS)
        parts = [strip_markup(quote.text).strip() or quote.text for quote in quotes] or [entries[0].text]
        if scope.is_owners:
            survey = self._surveys.of_entries([entry.seq for entry in entries], scope)
            people = [person.name for person in of_kind(survey.subjects, "person")[:_MOST_NAMED]]
            feelings = [language.say(f"feeling-{feeling}") for feeling, _ in survey.feelings()[:2]]
            lists = {"page-people": people, "page-feelings": feelings}
            closing = [language.say(it, names=language.listed(names)) for it, names in lists.items() if names]
            parts += filter(None, [language.about.space.join(closing)])
        return "\n\n".join(parts)

    def _put(self, day: date, kind: PageKind, is_edited: bool, seqs: list[int], text: str) -> None:
        self._database.put("day_pages", day.toordinal(), kind, is_edited, as_json(seqs), text)
