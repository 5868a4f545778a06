"""Any input gives a result or a TenDiceError. TENDICE_FUZZ=20 tries twenty times as many."""

import json
import os
import random
import re
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.puzzles.packs.pack import load_pack
from tendice_edu.spreadsheets.class_list import understand_class

SAMPLES = Path(__file__).parent / "samples"
DEPTH = int(os.environ.get("TENDICE_FUZZ", "1"))
TEXTS = [
    *("", " ", "\n", "\r", "\t", "\0", ",", ";", '"', "'", "(", ")", "[", "{", "}", "-", "–", "=", "#", "|"),
    *("*", "/", "\\", "<b>", "&#0;", "0", "1", "7", "-1", "²", "٣", "1e999", "9" * 5000, "nan", "sep=\n"),
    *("é", "\u0301", "ß", "İ", "قط", "猫", "😀", "\ufeff", "\u202e", "Name", "le ", "(m)", "../x", "a" * 300),
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    99,
    10**30,
    0.5,
    float("inf"),
    [],
    {},
    [[]],
    [None],
    {"": 0},
    "\ud83d",
    *TEXTS,
]


def damaged(content, chance):
    for _change in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(content) + 1)
        end = start + chance.choice([0, 0, 1, 3, 20, len(content)])
        copied = content[chance.randrange(len(content) + 1) :][:30]
        new = chance.choice([b"", chance.randbytes(1), copied, *[chance.choice(TEXTS).encode()] * 3])
        content = content[:start] + new + content[end:]
    return content


def reshaped(value, chance):
    """Change one value somewhere inside, so that the file is still JSON."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(VALUES)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = reshaped(value[key], chance)
    return value


def fuzz(read, content, rounds):
    chance = random.Random(1)
    for turn in range(rounds * DEPTH):
        is_json = content.startswith(b"{") and turn % 4
        bad = (
            json.dumps(reshaped(json.loads(content), chance)).encode()
            if is_json
            else damaged(content, chance)
        )
        try:
            read(bad)
        except td.TenDiceError as error:
            assert str(error)  # noqa: PT017
        except Exception as error:
            error.add_note(f"Input {turn}: {bad[:3000]!r}")
            raise


def samples(*patterns):
    found = [
        path for pattern in patterns for path in sorted(SAMPLES.glob(pattern)) if path.stem != "expected"
    ]
    return pytest.mark.parametrize("path", found, ids=lambda path: path.name)


@samples("word-lists/[a-z]*", "misread/[a-z]*", "words-v1.json")
def test_lists(path):
    fuzz(lambda content: td.read_words(content, name=path.name), path.read_bytes(), 20)
    fuzz(lambda content: understand_class(content, path.name), path.read_bytes(), 20)


@pytest.mark.parametrize("kind", ["find", "every", "most", "missing", "choose", "clear", "combine"])
def test_codes_and_typed_sums(kind):
    [puzzle] = td.generate(kind, level=3, count=1, seed=1)
    fuzz(lambda code: td.from_code(code.decode(errors="replace")).hints, puzzle.code.encode(), 100)
    fuzz(lambda typed: puzzle.check(typed.decode(errors="replace")), "(6 − 2) * (3 + 3)".encode(), 100)


@samples("puzzle-pack-1.toml")
def test_packs(path, tmp_path):
    def read(content):
        (tmp_path / path.name).write_bytes(content)
        load_pack(tmp_path / path.name)

    fuzz(read, path.read_bytes(), 200)


@samples("dice-pool-save-*.json", "word-grid-*.json", "word-teams-*.json")
def test_saves(path, tmp_path):
    def read(content):
        (tmp_path / path.name).write_bytes(content)
        td.load_game(tmp_path / path.name).view(None).to_dict()

    fuzz(read, path.read_bytes(), 400 if path.name == "word-teams-1.json" else 40)


@pytest.mark.parametrize("name", td._SCREENS)
def test_a_browsers_messages(name):
    """Whatever a page sends, the screen answers and no handler fails."""
    widget, chance = getattr(td, name)(), random.Random(1)
    widget.send = lambda *_file, **_more: None
    for _message in range(40 * DEPTH):
        page = widget.page
        fields = {field: chance.choice(TEXTS) for field in re.findall(r' name="([^"]+)"', page["html"])}
        message = {
            "action": chance.choice(re.findall(r'data-action="([^"]+)"', page["html"]) or [""]),
            "step": page["step"],
            "fields": {field: text for field, text in fields.items() if chance.random() < 0.3},
            "file": chance.choice([None, *TEXTS]),
        }
        message = reshaped(message, chance) if chance.random() < 0.3 else message
        widget._handle_custom_msg(message, [chance.choice(TEXTS).encode()] * chance.randrange(2))
        assert not widget._session.failures, message
