"""The checks in the coding lessons, on right and wrong answers, and one lesson through the real nbgrader."""

import os
import re
import shutil
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from traitlets.config.loader import PyFileConfigLoader

import tendice_edu as td
from tests.programs import missing

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
# run.py installs it here, where it cannot switch on its extensions.
NBGRADER = Path(sys.prefix) / "nbgrader"


@cache
def code(name):
    return [cell for cell in nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells if cell.cell_type == "code"]


def answers(lesson):
    """Return the answers in the teacher's notes."""
    return code(f"teacher-notes/{lesson}-notes")[0].source


def checked(lesson, call, source, capsys):
    exec(f"{code(f'lessons/{lesson}')[0].source}\n{source}\n{call}", {})
    return capsys.readouterr().out


FINDER, BOTS, DECK = "removal-finder", "own-bot", "fair-deck"
TOTAL, HANDFULS, FIND = ((FINDER, f"check_{name}({name})") for name in ("total", "handfuls", "find"))
BOLD, MARGIN = (BOTS, "check_bot(Bold())"), (BOTS, "check_margin(margin)")
JUDGE = BOTS, "check_clearly_better(clearly_better)"
WEAK, RATE, FAIR = ((DECK, f"check_{name}({name})") for name in ("weak_cards", "win_rate", "deck"))

# Each is a slip in the right answer: what it replaces, with what, and what the check must then say.
SLIPS = [
    (TOTAL, "    return answer", "    print(answer)", "print is not enough"),
    (TOTAL, "    return answer", "        return answer", "return inside the loop"),
    (TOTAL, "sorted(dice, reverse=True)", "dice", "not always first"),
    (TOTAL, "answer / die", "answer // die", "not //"),
    (TOTAL, "answer = dice[0]\n    for die in dice[1:]", "answer = 0\n    for die in dice", "times 0"),
    (TOTAL, "answer + die", "anser + die", r"total\(\[4, 3\], 'add'\) stopped with NameError"),
    (HANDFULS, "range(2,", "range(1,", "two or more"),
    (HANDFULS, "len(dice) + 1", "len(dice)", "stops one short"),
    (HANDFULS, "import combinations", "import permutations as combinations", "more than once"),
    (HANDFULS, "found.append(handful)", "found.extend(handful)", "list of handfuls"),
    (HANDFULS, "found.append(handful)", "found.append([handful])", "not a handful"),
    (HANDFULS, "    return found", "    print(found)", "print is not enough"),
    (FIND, "best = handful", "return handful", "takes more dice"),
    (FIND, "handful.count(1) > 1", "False", "only one 1"),
    (FIND, 'operation in ("multiply", "divide") and ', "", r"5 \+ 1 \+ 1 = 7 works. Only × and ÷"),
    (FIND, "== goal", ">= goal", "too high"),
    (FIND, "    return best", "    return best and len(best)", "must return the dice"),
    (FIND, "range(2,", "range(1,", "one die alone"),
    (BOLD, "return max(legal_moves, key", "return min(legal_moves, key", "could have taken"),
    (BOLD, "return max(legal_moves, key", "max(legal_moves, key", "gave back nothing"),
    ((BOTS, "check_bot(Bold)"), "", "", "Add brackets"),
    (MARGIN, "2 * sqrt", "sqrt", "double it"),
    (MARGIN, "2 * sqrt", "2 * ", "square root"),
    (MARGIN, "2 * sqrt", "200 * sqrt", "not a percentage"),
    (MARGIN, " / games)", ") / games", "inside the square root"),
    (MARGIN, "rate = wins / games", "rate = wins", "stopped with ValueError"),
    (JUDGE, " + margin(second_wins, games)", "", "Both bots have a margin"),
    (JUDGE, "bottom > top", "first_wins > second_wins", "luck could explain"),
    (JUDGE, "bottom > top", "abs(first_wins - second_wins) > 20", "second bot"),
    (JUDGE, "bottom > top", "'yes'", "True or False"),
    (WEAK, "< 1 / 4", "> 1 / 4", r"should not have \('add', 7\).*0\.765"),
    (WEAK, "< 1 / 4", "== 0", r"has missed \('add', 20\)"),
    (WEAK, "append((operation, goal))", "append(goal)", "list of pairs"),
    (WEAK, "append((operation, goal))", "append((goal, operation))", "operation first"),
    (RATE, "result.win_rate", "result.wins", "from 0 to 1"),
    (RATE, 'components={"cards": deck}, ', "", "usual cards"),
    (RATE, "games=games", "games=3", "all three"),
    (FAIR, "[2, 3, 5, 6]", "[2, 3, 5]", "needs 20 cards"),
    (FAIR, '"divide": [2, 3, 5, 6]', '"add": [3, 4, 5, 6, 7, 8, 9, 10, 11]', "Rule 1"),
    (FAIR, "[2, 3, 5, 6]", "[2, 2, 2, 6]", "Rule 2"),
    (FAIR, "[2, 3, 5, 6]", "[2, 3, 5, 7]", "Rule 3.*divide 7"),
    (FAIR, "[4, 5, 6, 7, 8]", "[10, 11, 12, 13, 14]", "Too easy"),
    (FAIR, "[4, 5, 6, 7, 8]", "[2, 2, 3, 3, 4]", "Too hard"),
]


@pytest.mark.parametrize(("lesson", "call"), [TOTAL, HANDFULS, FIND, BOLD, MARGIN, JUDGE, WEAK, RATE, FAIR])
def test_the_notes_answer_passes_and_the_pupils_starting_point_does_not(lesson, call, capsys):
    assert checked(lesson, call, answers(lesson), capsys).startswith("✓")
    name = re.search(r"\((\w+)", call)[1]
    [start] = (
        cell.source
        for cell in code(f"lessons/{lesson}")[1:]
        if re.search(rf"^(def |class )?{name}\b", cell.source, re.M)
    )
    assert checked(lesson, call, start.partition("print(")[0], capsys).startswith("✗")


@pytest.mark.parametrize(("task", "right", "wrong", "advice"), SLIPS, ids=[slip[-1] for slip in SLIPS])
def test_a_check_names_the_slip(task, right, wrong, advice, capsys):
    lesson, call = task
    assert right in answers(lesson)
    assert re.search(f"✗.*{advice}", checked(lesson, call, answers(lesson).replace(right, wrong), capsys))


def test_an_error_bar_reaches_the_margin_either_way():
    names, result = {}, td.simulate("learner", games=5, seed=1)
    exec(code("lessons/own-bot")[0].source, names)
    chart, rate = (
        names["error_bars"]({"<b>": result}, lambda _wins, _games: 0.125).data,
        100 * result.win_rate,
    )
    assert f"left:{rate - 12.5}%;width:25.0%" in chart
    assert "&lt;b&gt;" in chart


@pytest.fixture
def nbgrader(tmp_path, monkeypatch):
    """What nbgrader's commands and its formgrader call, on a copy of the course."""
    if not NBGRADER.is_dir():
        missing("nbgrader was not found. Run: python run.py setup")
    monkeypatch.syspath_prepend(NBGRADER)
    # It runs the programs alembic, which imports it, and python.
    monkeypatch.setenv("PYTHONPATH", str(NBGRADER), prepend=os.pathsep)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for folder in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(folder, str(tmp_path))
    monkeypatch.chdir(shutil.copytree(NOTEBOOKS / "course", tmp_path / "course"))
    config = PyFileConfigLoader("nbgrader_config.py", ".").load_config()
    config.CourseDirectory.root, config.Exchange.root = str(Path.cwd()), str(tmp_path)
    if sys.platform != "win32":
        # TCP ports are chosen before the kernel binds them, and another test may take one.
        config.KernelManager.transport, config.KernelManager.ip = "ipc", f"{tmp_path}/k"
    return import_module("nbgrader.apps.api").NbGraderAPI(config=config)


@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")
def test_nbgrader_releases_the_lesson_and_marks_it(nbgrader):
    file = f"{FINDER}/{FINDER}-assignment.ipynb"
    assert (done := nbgrader.generate_assignment(FINDER))["success"], done
    released = {cell.source for cell in nbformat.read(f"release/{file}", 4).cells if cell.cell_type == "code"}
    assert released <= {cell.source for cell in code(f"lessons/{FINDER}")}

    def marks(pupil, **cells):
        notebook = nbformat.read(f"release/{file}", 4)
        for cell in notebook.cells:
            cell.source = cells.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
        Path("submitted", pupil, FINDER).mkdir(parents=True)
        nbformat.write(notebook, f"submitted/{pupil}/{file}")
        assert (done := nbgrader.autograde(FINDER, pupil))["success"], done
        with nbgrader.gradebook as book:
            grades = book.find_submission(FINDER, pupil).notebooks[0].grades
            return {grade.name: grade.score for grade in grades if grade.score}

    right = {"total": answers(FINDER), "handfuls": "", "find": ""}
    assert marks("right", **right) == {"total-works": 2, "handfuls-works": 2, "find-works": 4}
    # The check that pupils see finds one slip. The other's check is silenced, so a hidden test must.
    slips = (
        answers(FINDER).replace("answer / die", "answer // die").replace("best = handful", "return handful")
    )
    assert marks("wrong", total=slips, handfuls="", find="check_find = print") == {"handfuls-works": 2}
    assert "Use / and not //" in str(nbformat.read(f"autograded/wrong/{file}", 4).cells[4].outputs)


def test_nbgrader_is_not_where_it_would_change_jupyterlab():
    assert not list(Path(sys.prefix).glob("etc/jupyter/*/nbgrader*"))
    assert not list(Path(sys.prefix).glob("share/jupyter/labextensions/*/nbgrader"))
