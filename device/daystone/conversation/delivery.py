"""The one way out: what follows once a reply has reached its listener, and never before.

The button calls this when the speaker has played it, the page when the browser has shown it, and the terminal
when it has been written out.
"""

from collections.abc import Sequence

from daystone.base.moment import Moment
from daystone.conversation.dialogue import Turn
from daystone.conversation.lines import Line
from daystone.whole_diary import Diary


def confirm(diary: Diary, turn: Turn, now: Moment, in_full: bool = True, after: Sequence[Line] = ()) -> None:
    """`now` is the clock's own time, and `after` what followed the reply.

    A reply that was cut short shows only that no entry was made.
    """
    # On a full disk it stays unheard, and what was due is told again.
    with diary.if_there_is_room(), diary.transaction():
        # What the stand-in could not save may have been the owner's, who is told of it later.
        if not (turn.is_guests and turn.reply.intent == "command"):
            diary.turns.mark_told([turn.id])
        if in_full:
            if not turn.may_be_entry:
                diary.turns.start_expiry([turn.id], now)
            for line in (*turn.reply.lines.made, *after):
                if line.once_heard:
                    line.once_heard()
