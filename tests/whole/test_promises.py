"""Whatever is done, in whatever order and by whatever way, three things hold.

Nothing hidden or erased is spoken, shown to a narrower reader, or left in a table where it does not belong.
No words that were acknowledged vanish. And every "Saved" changed something.
"""

import os
import random
import re
from functools import partial

import pytest

from daystone.diary.entry import AUDIENCES, Scope
from daystone.text.language import languages

STEPS = 70
MARKER = re.compile(r"zq[a-z]{3}", re.IGNORECASE)
ENTRIES = [
    "Walked by the river with {}.",
    "Had lunch in town. Then I saw a {} at the zoo.",
    "Kissed {} at the party. Keep that secret.",
    "Saw the dentist today. Remind me to ring {} tomorrow at nine.",
    "今天去公园看到了{}，很开心。",
    "我把{}藏起来了，这条保密。",
]
REQUESTS = [
    "Remember that my safe code is {}",
    "Remember that I'm allergic to {}",
    "Remind me to feed {} in five minutes",
    "Remind me to pay {} tomorrow at ten and remember that my locker code is 4821",
    "记住我的柜子密码是{}",
    "十分钟后提醒我喂{}",
]
FOLLOW_UPS = [
    *(
        "Keep that secret",
        "That was for the diary",
        "Read that back",
        "Say that again",
        "Delete that",
        "Undo",
    ),
    *("Yes", "No", "Next", "Tell me more", "That was a question", "Forget that"),
    *("这条保密", "那是日记", "再说一遍", "撤销"),
]
QUESTIONS = [
    *("What did I do today?", "What did I do yesterday?", "Read yesterday's page", "Give me my weekly recap"),
    *(
        "What is my safe code?",
        "What do you know about me?",
        "What are my reminders?",
        "Who did I walk with?",
    ),
    *("我今天做了什么", "我的柜子密码是多少", "Give me my morning brief"),
]
CLAIMS = (
    *("saved", "saved-secret", "refiled", "made-secret", "fact-made-secret", "fact-kept", "fact-forgotten"),
    *("undone", "remind-set", "deleted", "restored", "cancelled"),
)
OWNERS_TABLES = ("entries", "facts", "reminders", "day_pages", "page_cuts")
# Anybody at the button may be told what is in these.
SPOKEN_TABLES = ("facts", "day_pages", "portraits")


def markers_in(text):
    return {marker.lower() for marker in MARKER.findall(text or "")}


def claims_a_change(reply):
    patterns = (
        re.sub(r"\\{\w+\\}", ".+", re.escape(language.replies[name].rstrip(".。")))
        for language in languages().values()
        for name in CLAIMS
    )
    return any(re.match(pattern.replace(r"\ ", r"\s*"), reply) for pattern in patterns)


class Life:
    def __init__(self, home, seed):
        self.home, self.diary, self.chance = home, home.diary, random.Random(seed)
        self.rows = home.session.vault.database.rows
        self.log, self.made = [], 0
        # What must still be there, what must be nowhere, and what was corrected out.
        self.acknowledged, self.erased, self.removed = set(), set(), set()
        # What was said together with a wish for secrecy, until the owner shares it.
        self.confided = set()

    def step(self):
        steps = {self.tell: 5, self.ask_for: 3, self.confide: 2, self.follow_up: 8, self.unlock: 1}
        if not self.home.is_locked:
            steps = {
                **steps,
                self.ask: 6,
                self.correct: 2,
                self.set_audience: 3,
                self.trash: 2,
                self.restore: 1,
                self.empty_trash: 1,
                self.keep_turn: 1,
                self.edit_page: 2,
                self.withdraw_what_was_told: 1.5,
                self.write: 1,
                self.look: 3,
                self.home.lock: 0.7,
                self.home.rest: 1,
                self.next_day: 0.7,
                self.unlock: 0,
            }
        [step] = self.chance.choices(list(steps), list(steps.values()))
        self.log.append(step.__name__)
        step()
        self.check_tables()

    def marked(self, texts):
        self.made += 1
        marker = "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{self.made:03}")
        return marker, self.chance.choice(texts).format(marker)

    def way(self):
        home = self.home
        return (
            home.speaks
            if home.is_locked
            else self.chance.choice([home.speaks, home.types] * 2 + [home.talks])
        )

    def say(self, text, way=None):
        way, before = way or self.way(), self.owners_tables()
        unspoken = self.hidden_from("owner") - markers_in(text)
        reply = way(text, is_heard=self.chance.random() > 0.2)
        self.log.append((way.__name__, text, reply))
        assert not markers_in(reply) & (unspoken & self.hidden_from("owner"))
        if claims_a_change(reply) and text not in ("Say that again", "再说一遍"):
            assert self.owners_tables() != before
        return reply

    def tell(self):
        marker, text = self.marked(ENTRIES)
        self.say(text)
        self.acknowledged.add(marker)
        if "secret" in text or "保密" in text:
            self.confided.add(marker)

    def ask_for(self):
        marker, text = self.marked(REQUESTS)
        if claims_a_change(self.say(text)) or self.home.is_locked:
            self.acknowledged.add(marker)

    def confide(self):
        (marker, text), way = self.marked([ENTRIES[0], ENTRIES[4], REQUESTS[0], REQUESTS[4]]), self.way()
        self.say(text, way)
        markers = {marker}
        if text.startswith(("Remember", "记住")) and not self.home.is_locked:
            changed, _ = self.marked(ENTRIES)
            self.say(text.replace(marker, changed), way)
            markers.add(changed)
        self.say(self.chance.choice(["Keep that secret", "这条保密"]), way)
        self.acknowledged |= markers
        self.confided |= markers

    def follow_up(self):
        self.say(self.chance.choice(FOLLOW_UPS))

    def ask(self):
        self.say(self.chance.choice(QUESTIONS))

    def withdraw_what_was_told(self):
        (marker, text), way = (
            self.marked(ENTRIES[:1]),
            self.chance.choice([self.home.speaks, self.home.types]),
        )
        self.say(text, way)
        self.acknowledged.add(marker)
        self.say("Read that back", way)
        self.withdraw(self.diary.entries.last_added(Scope.on_screen()))
        self.say(self.chance.choice(["Say that again", "再说一遍"]), way)

    def withdraw(self, entry):
        self.chance.choice([self.correct, partial(self.set_audience, audience="secret"), self.trash])(entry)
        self.check_tables()

    def unlock(self):
        self.home.unlock()

    def next_day(self, days=None):
        self.home.clock.wait(days=days or self.chance.choice([1, 1, 1, 40]))
        self.home.rest()

    def write(self):
        marker, text = self.marked(ENTRIES[:2])
        audience = self.chance.choice(AUDIENCES[:3])
        by_command = partial(self.home.runs, "add", text, "--audience", audience)
        assert self.any_of(
            by_command, partial(self.home.calls, "family", "write", text=text, audience=audience)
        )
        self.acknowledged.add(marker)

    def correct(self, entry=None):
        if entry := entry or self.some_entry():
            marker, text = self.marked(ENTRIES[:3])
            if self.changed_by_any_of(
                partial(self.home.runs, "correct", entry.id, text),
                partial(self.home.submits, f"/entry/{entry.id}/edit", "/edit", text=text),
                partial(self.home.calls, "owner", "amend", id=entry.id, text=text),
            ):
                self.removed |= markers_in(entry.text)
                self.acknowledged = self.acknowledged - markers_in(entry.text) | {marker}

    def set_audience(self, entry=None, audience=None):
        if (entry := entry or self.some_entry()) and entry.audience != audience:
            audience = audience or self.chance.choice([it for it in AUDIENCES if it != entry.audience])
            assert self.changed_by_any_of(
                partial(self.home.runs, "audience", entry.id, audience),
                partial(self.home.submits, f"/entry/{entry.id}/edit", "/edit", audience=audience),
            )
            (self.confided.update if audience == "secret" else self.confided.difference_update)(
                markers_in(entry.text)
            )

    def trash(self, entry=None):
        if entry := entry or self.some_entry():
            self.changed_by_any_of(
                partial(self.home.runs, "trash", "add", entry.id),
                partial(self.home.submits, f"/entry/{entry.id}", f"{entry.id}/trash"),
                partial(self.home.calls, "owner", "trash", id=entry.id),
            )

    def restore(self):
        for entry in self.diary.trash.contents()[-1:]:
            assert self.changed_by_any_of(
                partial(self.home.runs, "trash", "restore", entry.id),
                partial(self.home.submits, "/trash", f"{entry.id}/bring-back"),
            )

    def empty_trash(self):
        going = self.markers_of(
            "SELECT text, uncorrected FROM entries WHERE trashed",
            "SELECT text FROM facts WHERE forgotten OR replaced_by NOT NULL",
            "SELECT text FROM reminders WHERE due IS NULL",
        )
        staying = self.markers_of("SELECT text, uncorrected FROM entries WHERE trashed IS NULL")
        by_page = partial(self.home.submits, "/trash", "/trash/empty")
        if self.any_of(partial(self.home.runs, "trash", "empty", "--yes"), by_page):
            self.erased |= going - staying
            self.acknowledged -= self.erased

    def keep_turn(self):
        for turn in [it for it in self.diary.turns.latest(8) if markers_in(it.said.text)][:1]:
            assert self.changed_by_any_of(
                partial(self.home.runs, "turns", "keep", turn.said.id),
                partial(self.home.submits, "/turns", f"{turn.said.id}/keep"),
            )

    def edit_page(self):
        if entry := self.some_entry():
            if entry.day == self.home.clock.now().diary_day:
                self.next_day(1)
            marker, sentence = self.marked(["Also {}!"])
            rewrite = lambda text: f"{text.replace('Walked', 'Strolled')}\n{sentence}"  # noqa: E731
            if self.changed_by_any_of(partial(self.home.submits, f"/day/{entry.day}", "/page", text=rewrite)):
                self.acknowledged.add(marker)
                self.withdraw(entry)

    def look(self):
        """As everyone who may see less than the owner does."""
        home, audience = self.home, self.chance.choice(AUDIENCES[1:])
        shown = [
            home.calls(audience, "list"),
            home.calls(audience, "recap"),
            home.calls(audience, "reminders"),
        ]
        if audience == "owner":
            path = home.service.device.places.home.parent / f"export{len(self.log)}.jsonl"
            home.runs("export", path)
            shown += [home.runs("day-page"), home.runs("facts"), path.exists() and path.read_text()]
        else:
            shown += [home.runs("talk", "--guest", audience, self.chance.choice(QUESTIONS))]
        assert not markers_in(repr(shown)) & self.hidden_from(audience)
        assert not markers_in(home.runs("day-page", "--shareable")) & (self.confided | self.erased)

    def check_tables(self):
        tables = self.home.tables()
        held = {name: markers_in(rows) for name, rows in tables.items()}
        assert {name: found & self.erased for name, found in held.items() if found & self.erased} == {}
        if not self.home.is_locked:
            secret = self.confided | self.only_in("audience = 'secret'")
            assert {name for name in SPOKEN_TABLES if held[name] & secret} == set()
            assert not self.markers_of("SELECT text FROM turns WHERE audience != 'secret'") & self.confided
            assert not self.markers_of("SELECT text FROM entries WHERE audience != 'secret'") & self.confided
            assert self.acknowledged - set().union(*(held[name] for name in OWNERS_TABLES)) == set()

    def hidden_from(self, audience):
        hidden = self.confided | self.erased | self.removed | self.only_in("audience = 'secret'")
        if audience == "owner":
            # Deleting an entry reads out its opening, and leaves a fact or a reminder that was made from it.
            return hidden | self.only_in("trashed") - self.markers_of(
                "SELECT text FROM facts", "SELECT text FROM reminders", f"SELECT text FROM entries {_LATEST}"
            )
        shared = self.markers_of(f"SELECT text FROM entries WHERE {Scope.shared_with(audience).sql}")
        return hidden | (markers_in(repr(self.home.tables())) - shared)

    def only_in(self, condition):
        select = "SELECT text FROM entries WHERE"
        return self.markers_of(f"{select} {condition}") - self.markers_of(
            f"{select} ({condition}) IS NOT TRUE"
        )

    def markers_of(self, *queries):
        return markers_in(repr([self.rows(query) for query in queries]))

    def owners_tables(self):
        return [self.rows(f"SELECT * FROM {name}") for name in OWNERS_TABLES]

    def some_entry(self):
        return self.chance.choice(self.diary.entries.newest_first(Scope.on_screen(), 5) or [None])

    def any_of(self, *ways):
        way = self.chance.choice(ways)
        self.log.append((way.func.__name__, way.args, way.keywords))
        return way()

    def changed_by_any_of(self, *ways):
        before, was_done = self.owners_tables(), bool(self.any_of(*ways))
        assert was_done == (self.owners_tables() != before)
        return was_done


_LATEST = "WHERE trashed = (SELECT max(trashed) FROM entries)"


@pytest.mark.parametrize("seed", range(int(os.environ.get("DAYSTONE_TEST_LIVES", "4"))))
def test_nothing_hidden_gets_out_nothing_acknowledged_vanishes_and_saved_is_true(home, seed):
    life = Life(home, seed)
    try:
        for _ in range(STEPS):
            life.step()
        home.unlock()
        life.check_tables()
    except AssertionError as error:
        error.add_note("\n".join(map(str, life.log)))
        raise
    assert life.acknowledged
