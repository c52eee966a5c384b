"""Who is in an entry, by name or by what they are to the writer."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from daystone.insight.noticing.locale_files import Name
from daystone.insight.noticing.phrasebook import FoundPhrase, scan
from daystone.insight.noticing.reading import Pronoun, Taught
from daystone.insight.noticing.word_lists import Noun, WordLists, word_lists_for_name, word_lists_in
from daystone.text.tokens import Tokens

_LONGEST_NAME = 6


class NamedPerson(NamedTuple):
    first: int
    stop: int
    key: str
    # In place of the written words, for one of a pair such as 爸妈.
    name: str | None = None


class PeopleAndPlaces:
    """The people and named places of one entry."""

    def __init__(self, tokens: Tokens, taught: Taught) -> None:
        self._tokens, self._taught = tokens, taught
        self.people: list[NamedPerson] = []
        self.places: list[NamedPerson] = []
        self.relations: list[tuple[str, str]] = []
        # Everyone that a clause may be about, known or not: the stop of each by its first token.
        self.figures: dict[int, int] = {}
        self._pronouns: list[Pronoun] = []
        self._pets: set[str] = set()
        self._decoy_ends: set[int] = set()
        self._names = {name.first: (name, key) for name, key in self._find_names()}
        self._name_ending = {name.stop: (name, key) for name, key in self._names.values()}
        self._person_ending = {
            stop: key for stop, (name, key) in self._name_ending.items() if name.kind == "person"
        }
        self._introduced: set[int] = set()
        sure = (name for name, _ in self._names.values() if name.kind != "doubtful")
        in_names = {at for name in sure for at in range(name.first, name.stop)}
        for lists in word_lists_in(tokens):
            for noun in scan(tokens, [lists.nouns]):
                if not in_names.issuperset(noun.places):
                    self._take_noun(noun, lists)
        self._take_names()
        # "My sister Hannah came. My sister is well" has one person in it.
        left_out = taught.not_people | {relation for relation, _ in self.relations}
        self.people = sorted(each for each in self.people if each.key not in left_out)

    @property
    def stray_pronoun(self) -> Pronoun | None:
        return self._pronouns[0] if self._pronouns and not self.figures else None

    def _find_names(self) -> Iterator[tuple[Name, str]]:
        """The longest first, and at equal length what the owner has taught."""
        names = [*self._taught_names()] if self._taught.people else []
        for lists in word_lists_in(self._tokens):
            for name in lists.names.find(self._tokens):
                said = self._tokens.said(name.first, name.stop)
                names.append((name, said if name.kind == "place" else lists.names.key(said)))
        names.sort(key=lambda each: (each[0].kind == "doubtful", each[0].first, -each[0].stop))
        taken: set[int] = set()
        for name, key in names:
            if taken.isdisjoint(range(name.first, name.stop)):
                taken.update(range(name.first, name.stop))
                yield name, key

    def _taught_names(self) -> Iterator[tuple[Name, str]]:
        tokens = self._tokens
        for first in range(len(tokens)):
            for stop in range(first + 1, min(first + _LONGEST_NAME, len(tokens)) + 1):
                if (key := tokens.said(first, stop)) in self._taught.people:
                    lists = word_lists_for_name(key)
                    # A relation is left to the rules that ask whose it is.
                    noun = lists.nouns.longest_at(tokens, first)
                    is_relation = noun and noun.stop >= stop and noun.meaning.kind in ("relation", "pair")
                    if not is_relation and lists.names.stands_as_name(tokens, first, stop):
                        yield Name(first, stop, "person"), key

    def _take_noun(self, noun: FoundPhrase[Noun], lists: WordLists) -> None:
        first, stop, (kind, key) = noun
        if kind == "decoy":
            self._decoy_ends.add(stop)
            return
        if kind == "pronoun":
            self._pronouns.append(cast(Pronoun, key))
            return
        before = first - 1
        while first - before < 4 and self._tokens.word(before) in lists.people.modifiers:
            before -= 1
        self.figures[first] = stop
        whose = self._whose(before, lists)
        name = self._name_beside(before, stop, lists, is_mine=whose == "mine" or kind == "pet")
        if name and kind == "pet":
            self._pets.add(name[1])
        elif name and kind != "pair":
            self._introduced.add(name[0].first)
            if kind == "relation" and whose in ("mine", "unsaid"):
                self.relations.append((key, name[1]))
        elif kind == "pair" and whose in ("mine", "unsaid"):
            self.people += [NamedPerson(first, stop, each, each) for each in lists.people.pairs[key]]
        elif kind == "relation":
            self._take_relation(noun, before, whose, lists)

    def _take_relation(self, noun: FoundPhrase[Noun], before: int, whose: str, lists: WordLists) -> None:
        first, stop, (_, key) = noun
        if whose == "mine" or (whose == "unsaid" and key not in lists.people.only_if_mine):
            self.people.append(NamedPerson(first, stop, key))
            self._person_ending[stop] = key
        elif whose == "theirs" and key not in lists.people.only_if_mine:
            ending = before if before in self._person_ending else before + 1
            owner = self._name_ending.get(ending)
            if owner and ending in self._person_ending:
                joined = lists.people.possessive.format(owner[1], key)
                self.people.append(NamedPerson(owner[0].first, stop, joined))

    def _whose(self, before: int, lists: WordLists) -> Literal["mine", "theirs", "anyones", "unsaid"]:
        people, word = lists.people, self._tokens.word(before)
        if before + 1 in self._decoy_ends:
            return "unsaid"
        if word in people.owning:
            owner = self._tokens.word(before - 1)
            if owner in people.mine:
                return "mine"
            is_someones = owner in people.theirs or before in self._person_ending
            return "theirs" if is_someones or word in people.theirs else "unsaid"
        if word in people.mine:
            return "mine"
        is_after_name = before + 1 in self._person_ending and not lists.language.about.space
        if word in people.theirs or (is_after_name and before + 1 in self._name_ending):
            return "theirs"
        return "anyones" if word in people.anyones else "unsaid"

    def _name_beside(
        self, before: int, stop: int, lists: WordLists, is_mine: bool
    ) -> tuple[Name, str] | None:
        """As in "my sister Hannah", "my sister, Hannah," or "Hannah, my sister"."""
        tokens = self._tokens
        after = self._names.get(stop + 1 if tokens.word(stop) in lists.people.naming else stop)
        if after and after[0].kind != "place":
            return after
        after = self._names.get(stop + 1)
        is_bracketed = after and tokens.word(stop) in ",(" and tokens.is_pause(after[0].stop)
        if after and is_bracketed and is_mine and after[0].kind != "place":
            return after
        earlier = self._name_ending.get(before - 1)
        if earlier and is_mine and tokens.word(before - 1) in ",(" and tokens.is_pause(stop):
            return earlier
        return None

    def _take_names(self) -> None:
        for (first, stop, kind), key in self._names.values():
            if kind == "place":
                self.places.append(NamedPerson(first, stop, key))
            elif kind == "person" or first in self._introduced:
                self.figures[first] = stop
                if key not in self._pets or key in self._taught.people:
                    self.people.append(NamedPerson(first, stop, key))
