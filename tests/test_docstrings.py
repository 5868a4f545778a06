"""The public names in a notebook: their examples run, and they complete on Tab."""

import doctest
from importlib import import_module

import jedi
import pytest
from IPython.core.completer import IPCompleter, provisionalcompleter

import tendice_edu as td

WITH_EXAMPLES = {
    "games.opening": ["new_game", "load_game"],
    "games.match": ["Match", "Match.view", "Match.legal_moves", "Match.play", "Match.save"],
    "games.move": ["AnyMove"],
    "games.dice_pool.simulation": ["simulate"],
    "games.dice_pool.view": ["View.to_dict"],
    "games.ten_dice.grid.view": ["View.to_dict"],
    "games.ten_dice.teams.view": ["View.to_dict"],
    "puzzles.making": ["puzzle"],
    "puzzles.puzzle": ["Puzzle", "Puzzle.check", "Puzzle.hints", "Puzzle.difficulty"],
}


@pytest.mark.parametrize("name", sorted({*WITH_EXAMPLES, *td._HOMES.values()}))
def test_the_examples_in_the_docstrings_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = import_module(f"tendice_edu.{name}")
    found = [test for test in doctest.DocTestFinder().find(module) if test.examples]
    assert {f"{module.__name__}.{each}" for each in WITH_EXAMPLES.get(name, ())} <= {t.name for t in found}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert [test.name for test in found if runner.run(test).failed] == []


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path))


def test_tab_offers_the_public_names_and_no_others():
    game, puzzle = td.new_game(seed=1), td.puzzle([5, 2, 4], ["add 7"])
    names = {"td": td, "game": game, "view": game.view(0), "move": game.legal_moves(0)[0], "puzzle": puzzle}
    completer = IPCompleter(namespace=names | {"screen": td.play(puzzle)}, jedi_compute_type_timeout=0)

    def tab(text):
        with provisionalcompleter():
            return {each.text.rpartition(".")[2] for each in completer.completions(text, len(text))}

    assert tab("td.") == set(td.__all__)
    assert tab("game.") == {"legal_moves", "outcome", "play", "save", "to_move", "view"}
    assert tab("view.") == {"to_dict"}
    assert tab("move.") >= {"kind", "taken"}
    assert tab("puzzle.") >= {"check", "hints", "difficulty", "level"}
    assert tab("screen.res") == {"results"}


def test_an_editor_that_runs_no_code_sees_the_lazy_names():
    script = jedi.Script("import tendice_edu as td\ntd.", environment=jedi.InterpreterEnvironment())
    assert {each.name for each in script.complete()} >= set(td.__all__)
