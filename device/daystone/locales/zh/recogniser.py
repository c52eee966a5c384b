"""What the recogniser needs to know about Mandarin."""

import re

# Whisper knows the ASCII comma best; prompted with the wide one, it sometimes writes a wide digit instead.
PROMPT = "嗯,这是一段普通话,用简体字。"

# Whisper writes these in either script. A phantom is a whole sentence: the same words inside a longer
# one were probably said.
_PHANTOM = re.compile(
    r"""
    .{0,8}amaraorg.{0,10}
    | .{0,20}明[镜鏡][与與及和]?[点點][点點].{0,4}
    | .{0,4}[优優]{2}[独獨]播[剧劇][场場].{0,40}
    | [请請]不吝[点點][赞贊讚].{0,30}
    | (中文|本期|本)?字幕(由.{1,20}(提供|[制製]作)|by.{1,20}|志[愿願]者.{0,10}|([制製]作|提供)[人者].{0,12})
    | ([谢謝]{2}|感[谢謝]|多[谢謝])(大家|各位|[你您]的?)?([观觀]看|收看)(下[期集次]再[见見])?
    | ([请請]|[欢歡]迎|[记記]得|[别別]忘了)([点點][赞贊讚])?[订訂][阅閱](我[们們]?的|本)?([频頻]道)?
    """,
    re.VERBOSE,
)


def is_phantom(text: str) -> bool:
    """Whether a sentence is one that Whisper learnt from subtitles and writes when it hears no words."""
    return _PHANTOM.fullmatch("".join(filter(str.isalnum, text.casefold()))) is not None
