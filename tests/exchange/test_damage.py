"""However a file is damaged, the owner is told what is wrong with it, and what is whole can come in."""

import io
import json
import random
import zipfile

import pytest

from daystone.audio.wav import write_wav
from daystone.diary.imports.messages import RefusedError
from daystone.exchange import parsing
from daystone.exchange.import_files import uploaded_source
from daystone.exchange.importing import Importer
from daystone.text.language import languages
from tests.exchange.importing import read, summary
from tests.exchange.test_formats import SAMPLES
from tests.fakes import ZONE, at, tone

PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
PIECES = [
    *"0123456789\"'<>[]{},:;/-+#*&!?|~\n\r\t\\ 年月日²٣\x00\x85\u2028",
    *(
        "\\ud83d",
        "\\udc00",
        "\\U99999999",
        "\\u0000",
        "&#xD800;",
        "&#" + "9" * 5000 + ";",
        "9" * 5000,
        "1e999",
    ),
    *("---\n", "\n...\n", "~~", "<s>", "</s>", "<![", "<!--", "<?", "null", "[]", "{}", "-1", "9999", "0000"),
    *(
        "&a ",
        "*a",
        "? ",
        "!!binary ",
        '\na: "',
        "+24:00",
        "T24:00",
        "__init__/",
        "../",
        "audience: ",
        "[" * 2000,
    ),
]
TEXTS = {name: text for name, (text, _) in SAMPLES.items()} | {
    "2024-03-06.md": '---\ntitle: "R"\ndate: 2024-03-06T09:00Z\ntags:\n  - "a"\nb: {c: "d"}\n---\n<b>E</b>',
    "export.jsonl": json.dumps(
        {
            "time": "2024-03-05T09:00:00+01:00",
            "text": "Rain.",
            "id": 1,
            "tags": ["a"],
            "mood": "b",
            "zone": "UTC",
        }
        | {"entry": "0" * 32, "day": "2024-03-05", "uptime": 1.5, "recording": "a.opus", "original": "c"}
    ),
}
ROUNDS = 120


def zipped(files, packing):
    with zipfile.ZipFile(held := io.BytesIO(), "w", packing) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, packing)
    return held.getvalue()


def mutated(content, chance, pieces):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(content) + 1)
        piece = chance.choice(pieces) if pieces else chance.randbytes(1)
        length = chance.choice((0, 0, 1, 8)) if pieces else 1
        content = content[:start] + piece + content[start + length :]
    return content


def bring_in(diary, vault, name, content):
    """As the page does. Only a refusal may come of it, and all that it says has words in each language."""
    try:
        with uploaded_source({name: content}) as source:
            found = parsing.read(source, parsing.Options(ZONE, languages()["en"]))
            importer = Importer(diary, vault)
            outcome = importer.add(importer.plan(found), name, at(), None)
        messages = [*found.bad, *found.caveats, *outcome.caveats]
    except RefusedError as error:
        messages = [error.message]
    for message in messages:
        assert all(message.told(language.page).encode() for language in languages().values())


@pytest.mark.parametrize("name", TEXTS)
def test_no_change_to_a_file_is_a_fault_of_daystones(diary, vault, name):
    chance, pieces = random.Random(name), [piece.encode() for piece in PIECES]
    with diary.transaction():
        for number in range(ROUNDS):
            bring_in(
                diary, vault, name, mutated(TEXTS[name].encode(), chance, pieces if number % 6 else None)
            )


@pytest.mark.parametrize("packing", PACKINGS)
def test_nor_is_any_change_to_a_zip(diary, vault, packing, tmp_path):
    write_wav(tmp_path / "a.wav", [tone(0.01)])
    chance, memo = random.Random(packing), {"2024-03-05.wav": (tmp_path / "a.wav").read_bytes()}
    notes = {"2024-03-05.md": "Rain all day. " * 9, "二/2024-03-06.txt": "下雨。"}
    for number in range(ROUNDS):
        bring_in(diary, vault, "a.zip", mutated(zipped(notes if number % 4 else memo, packing), chance, None))


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_damaged_file_in_a_zip_costs_only_itself(saved, packing):
    content = bytearray(
        zipped({"2024-03-05.md": " ".join(map(str, range(300))), "2024-03-06.md": "Sun."}, packing)
    )
    content[60:70] = b"\xff" * 10
    found = read(saved("a.zip", bytes(content)))
    assert [said.text for said, _ in found.entries] == ["Sun."]
    assert [(bad.name, bad.place[-13:]) for bad in found.bad] == [("damaged-member", "2024-03-05.md")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", r'{"time": "2024-03-05", "text": "Cake \ud83c \ud83c\udf82"}'),
        (
            "a.json",
            r'{"entries": [{"creationDate": "2024-03-05T12:00:00", "text": "Cake \udf82 \uD83C\uDF82"}]}',
        ),
        ("2024-03-05.md", '---\ntitle: "Cake \\ud83c \\ud83c\\udf82"\n---\n'),
        ("2024-03-05.txt", "Cake \ud83c 🎂".encode("utf-16", "surrogatepass")),
    ],
    ids=range(4),
)
def test_half_an_emoji_costs_only_itself(saved, name, content):
    assert summary(read(saved(name, content))) == [("2024-03-05T12:00", "Cake \ufffd 🎂")]
