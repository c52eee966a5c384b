"""What the recogniser needs to know about English."""

import re

# English is punctuated without a prompt, and one would only be something to echo.
PROMPT = ""

# A phantom is a whole sentence. The same words inside a longer one were probably said.
_PHANTOMS = (
    "you",
    "(thanks|thank you)( (so|very) much| all)? for watching( (this|my|the) video)?"
    "( and .{0,30}(see you|subscribe).{0,25})?",
    "(please |don t forget to )?like (comment |share )*(and )?subscribe( to (my|our|the) channel)?",
    "(please |don t forget to )?subscribe to (my|our|the) channel",
    "please subscribe",
    "(i ll )?see you in (the|my) next video",
    "(subtitle[sd]|subs|caption(s|ing|ed)|transcription|transcribed) (provided )?by .{1,40}",
    ".{0,30}amara org( community)?",
    "blank audio",
)
_PHANTOM = re.compile("|".join(_PHANTOMS))


def is_phantom(text: str) -> bool:
    """Whether a sentence is one that Whisper learnt from subtitles and writes when it hears no words."""
    return _PHANTOM.fullmatch(" ".join(re.findall(r"[^\W_]+", text.casefold()))) is not None
