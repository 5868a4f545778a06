"""Looks at what public calls return and commands print. `release-1-results.json` is what the release gave.

Values are kept where the docs promise them. A generated puzzle, a rating and most wording may change, so only
their names and types are kept.
"""

import json
import os
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import tendice_edu as td
from tests.release.released import SAMPLES, tendice

CODES = {
    "find": "5TPN-X4C-KPD",
    "most": "8RJT-TV2V-RFY",
    "every": "53HW-7F4-YJ7",
    "missing": "63NM-PC42",
    "choose": "NHR8-C78-YXY-NNM",
    "clear": "66PD-CTV-NNC-JYJ",
}
CLASS = SAMPLES / "release-1" / "data"
WORDS = CLASS / "word-packs" / "animaux.json"


def plain(value):
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [plain(item) for item in value]
    return value if value is None or isinstance(value, int | float) else str(value)


def look(thing, values=""):
    """Describe each public name: by its value if it is listed, and else as a method or an attribute."""
    inherited = {*dir(list), *dir(tuple), *dir(Exception)}
    names = [name for name in dir(thing) if not name.startswith("_") and name not in inherited]
    found = {name: "<method>" if callable(getattr(thing, name)) else "<attribute>" for name in names}
    if hasattr(thing, "_repr_html_"):
        found["_repr_html_"] = "<method>"
    return found | {name: plain(getattr(thing, name)) for name in values.split()}


def shape(value):
    """Describe JSON by its fields and types. A list is described by its first item."""
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    return [shape(value[0])] if isinstance(value, list) else f"<{type(value).__name__}>"


def printed(*words):
    return json.loads(tendice(*words, "--json"))


def removals():
    found = td.removals([6, 3, 2, 1, 1], "x", 6)
    best, none = td.best_removal([6, 3, 2], "add", 9), td.best_removal([6, 3], "add", 7)
    return [
        [look(removal, "dice operation goal") for removal in (*found, best)],
        none,
        type(best) is td.Removal,
    ]


def verdicts():
    tries = [
        ([5, 2], "add", 7),
        ([], "add", 7),
        ([6], "add", 6),
        ([3, 2, 1, 1], "multiply", 6),
        ([5, 2], "divide", 2),
        ([5, 4, 3], "subtract", 2),
        ([6, 3], "add", 7),
        ([2, 3], "add", 7),
        ([2, 3], "add", 6),
    ]
    return [look(td.check(*each), "ok reason value other_operation") for each in tries]


def explanations():
    cases = [([4, 3, 3], "add", 10), ([1, 6, 2], "-", 3), ([3, 2, 1], "x", 6), ([6, 2], "/", 3)]
    found = [td.explain(*case) for case in cases]
    return [
        look(one, "equation")
        | {"step": look(one.steps[0]), "text": shape([one.strategy + one.steps[0].text])}
        for one in found
    ]


def chances():
    chance = td.odds("add", 7, dice=2)
    return {
        "odds": [chance.is_Rational, chance.p, chance.q],
        "plot": look(td.plot_chance([True, False], chance)),
    }


def simulations():
    def own_bot(dice, operation, goal):
        return td.best_removal(dice, operation, goal)

    results = [td.simulate(bot, games=12, seed=3) for bot in ("greedy", "learner", own_bot)]
    return [look(result, "games wins win_rate seed") for result in results]


def puzzles():
    return {
        kind: look(puzzle, "kind level faces dice cards answer code")
        | {"card": look(puzzle.cards[0], "operation goal"), "an answer": look(puzzle.answer[0], "card dice")}
        | {"as a dict": puzzle.to_dict()}
        for kind, puzzle in zip(CODES, map(td.from_code, CODES.values()), strict=True)
    }


def batches():
    batch, mixed = td.generate(count=2, seed=5), td.generate("mixed", count=12, seed=5)
    kinds = sorted({puzzle.kind for puzzle in mixed})
    return look(batch, "seed") | {
        "is a list": isinstance(batch, list),
        "first": look(batch[0]),
        "mixed": kinds,
    }


def errors():
    def raised(call, *arguments, **named):
        try:
            call(*arguments, **named)
        except td.TenDiceError as error:
            return look(error) | {"is about a file": isinstance(error, td.FileError)}
        return None

    return {
        "too few": raised(td.generate, "find", "add", 1, 5000, 1, [1, 2]),
        "no file": raised(td.read_words, SAMPLES / "no such list.csv"),
        "bad code": raised(td.from_code, "0"),
        "illegal move": look(td.IllegalMove("No.", "one_die"), "reason"),
        "subclasses": [issubclass(kind, td.TenDiceError) for kind in (td.FileError, td.IllegalMove)],
    }


def word_lists():
    words = td.read_words(WORDS)
    entries = [look(entry, "word translation topic gender") for entry in words.entries[:2]]
    return look(words, "title language notes") | {"first": entries, "length": [len(words), len(list(words))]}


def rulings():
    ideas = ["sun", "yellow submarine", "skies"]
    return [look(td.referee(idea, ["yellow", "sky"], "en"), "ok sure reason word") for idea in ideas]


def guesses():
    found = td.guess(["yellow", "sky", "hot"], "en", top=3)
    return {"is a list": isinstance(found, list), "count": len(found), "type": shape(list(found))}


def coaches():
    coach = td.Coach("Ada", seed=4)
    given = coach.next_puzzle()
    attempt = coach.record(td.from_code(CODES["find"]), True, 2.5, 1)
    return look(coach, "learner seed problems") | {
        "gives a puzzle": isinstance(given, td.Puzzle),
        "attempt": look(attempt, "code kind level dice cards correct seconds hints"),
        "kept": coach.attempts == [attempt],
        "each rating": shape(coach.ratings),
    }


def printouts():
    sheets, kit = td.worksheet(count=2, names=["Ada"], seed=6), td.kit("pool", parts="rules")
    first = sheets.sheets[0]
    return {
        "worksheet": look(sheets, "seed notes path") | {"opens with": sheets.pdf[:5].decode()},
        "sheet": look(first, "name") | {"types": [type(puzzle).__name__ for puzzle in first.puzzles]},
        "kit": look(kit, "sheets path") | {"opens with": kit.pdf[:5].decode()},
    }


def json_of_solve_simulate_show_and_words():
    return {
        "solve": printed("solve", "6,3,2,1,1", "x", 6),
        "simulate": printed("simulate", "--games", 12, "--seed", 3),
        "show": [printed("show", code) for code in CODES.values()],
        "words": printed("words", WORDS),
    }


def json_of_puzzles():
    return [shape(printed("puzzles", *words)) for words in (["--seed", 1], ["--pack", "adding"])]


def json_of_worksheet():
    folder = Path(os.environ["TENDICE_HOME"])
    folder.mkdir(exist_ok=True)
    (folder / "names.txt").write_text("Ada\nBo\n", encoding="utf-8")
    options = ["-o", folder / "sheet.pdf", "--count", 2, "--seed", 1]
    return shape(printed("worksheet", *options, "--names", folder / "names.txt"))


def json_of_report():
    report = printed("report", SAMPLES / "progress-1.jsonl")
    skills = chain.from_iterable(learner["skills"].items() for learner in report["learners"])
    return {
        "problems": report["problems"],
        "learners": [
            {name: learner[name] for name in ("name", "attempts", "correct", "missed_facts")}
            | shape({name: learner[name] for name in ("mistakes", "next")})
            for learner in report["learners"]
        ],
        "skills": [[name, skill["attempts"], shape(skill)] for name, skill in skills],
    }


def json_of_a_rated_skill():
    coach = td.Coach("Ada", seed=4)
    for puzzle in td.generate("find", "add", count=20, seed=4):
        coach.record(puzzle, True)
    return shape(printed("report")["learners"][0]["skills"]["add"])
