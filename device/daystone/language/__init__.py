"""Everything that depends on a language. Each subfolder with a `language.toml` is one language."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from daystone.language.language import Language


@cache
def languages() -> Mapping[str, Language]:
    codes = sorted(
        folder.name for folder in files(__name__).iterdir() if (folder / "language.toml").is_file()
    )
    return MappingProxyType({code: Language(code) for code in codes})


def language_of(text: str, preferred: Language) -> Language:
    """The language that most of `text` is in; `preferred` when its letters do not tell."""
    return max(languages().values(), key=lambda language: (language.claim_on(text), language is preferred))
