"""What the owner is told about an import. The words are in each language's page/exchange.toml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from daystone.base.errors import BadInputError
from daystone.text.language import languages

_MOST_NAMED, _MOST_NAMES = 5, 50
# Where the page names one of its controls, the command line names an option.
_AT_THE_TERMINAL = {
    "import-date-reading": "{day} (--date-order {order}, {meaning})",
    "import-date-advice": "Nothing was added.",
    "import-encoding-advice": "Save it again as UTF-8, or name its encoding, as in --encoding gbk.",
    "import-memo-advice": "Rename it, or trust the file's own date with --file-dates.",
    "import-list-advice": "See `daystone import --list`.",
}


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    line: int | None = None
    # Its number in a JSON list.
    entry: int | None = None

    def __str__(self) -> str:
        return _worded(self, _terminal_texts())


@dataclass(frozen=True)
class ImportMessage:
    place: Place | str | None
    # Of its text, after "import-".
    name: str
    # A place, another message or several among these are put into words too. Of a list, only the first few.
    values: Mapping[str, object] = field(default_factory=dict)

    def told(self, texts: Mapping[str, str]) -> str:
        values = {name: _worded(value, texts) for name, value in self.values.items()}
        words = texts[f"import-{self.name}"].format(**values)
        if self.place is None:
            return words
        return texts["import-at"].format(place=_worded(self.place, texts), words=words)

    def __str__(self) -> str:
        return self.told(_terminal_texts())


class BadRecord(ImportMessage):
    """A record that cannot be read."""


class Caveat(ImportMessage):
    """Something that was passed over or decided, and is no fault."""


class RefusedError(BadInputError):
    def __init__(self, place: Place | str | None, name: str, /, **values: object) -> None:
        self.message = BadRecord(place, name, values)
        super().__init__(str(self.message))


def phrase_named(name: str, /, **values: object) -> ImportMessage:
    """A part of another message."""
    return ImportMessage(None, name, values)


def caveat_for_places(name: str, places: Sequence[Place | str]) -> list[Caveat]:
    """One caveat for them all, if there are any."""
    return [Caveat(None, name, {"count": len(places), "places": list(places)})] if places else []


def _worded(value: object, texts: Mapping[str, str]) -> str:
    match value:
        case Place(file, int(line), _):
            return texts["import-line"].format(file=file, number=line)
        case Place(file, _, int(entry)):
            return texts["import-entry"].format(file=file, number=entry)
        case Place(file):
            return file
        case ImportMessage():
            return value.told(texts)
        case list() | tuple():
            most = _MOST_NAMED if isinstance(value, list) else _MOST_NAMES
            named = [*value[:most], "…"] if len(value) > most else value
            return texts["import-and"].join(_worded(each, texts) for each in named)
        case int():
            return f"{value:,}"
    return str(value)


def _terminal_texts() -> Mapping[str, str]:
    return languages()["en"].data("page/exchange.toml", dict[str, str]) | _AT_THE_TERMINAL
