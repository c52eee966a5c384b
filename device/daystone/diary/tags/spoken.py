"""The tags that the words of an entry ask for: "…, tag it side project"."""

from daystone.text.as_written import aligned
from daystone.text.language import Language

_ENDS = 200
_MOST_TAGS, _LONGEST_TAG = 8, 40


def tags_in(text: str, language: Language) -> tuple[str, ...]:
    """They are asked for near the start or at the end. "Note an idea" is a tag of its own."""
    phrases = language.assistant
    for end in dict.fromkeys((text[-_ENDS:], text[:_ENDS])):
        for pattern in phrases.tagging:
            found = pattern.search(aligned(end))
            if found and (tags := tags_named(end[slice(*found.span("tags"))], language)):
                return tags
    ideas = (pattern.match(aligned(text[:_ENDS])) for pattern in phrases.ideas)
    return next(((found["tag"],) for found in ideas if found), ())


def tags_named(words: str, language: Language) -> tuple[str, ...]:
    tags = (tag.strip(" .。!！\"'“”‘’「」#") for tag in language.assistant.tag_joiners.split(words))
    return tuple(dict.fromkeys(tag for tag in tags if 0 < len(tag) <= _LONGEST_TAG))[:_MOST_TAGS]
