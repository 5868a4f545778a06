"""A program that was written against a release keeps working. The sample lists what has been released."""

import argparse
import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.cli import COMMANDS

ROOT = Path(__file__).parent.parent
RELEASED = json.loads((ROOT / "tests/samples/interface.json").read_text(encoding="utf-8"))


def arguments(function):
    """Return the arguments that have a place, those that have only a name, and those that must be given."""
    listed = [
        each for each in inspect.signature(function).parameters.values() if each.kind != each.VAR_KEYWORD
    ]
    return {
        "in_order": [each.name for each in listed if each.kind == each.POSITIONAL_OR_KEYWORD],
        "by_name": [each.name for each in listed if each.kind == each.KEYWORD_ONLY],
        "required": [each.name for each in listed if each.default is each.empty],
    }


def flags(command):
    parser = argparse.ArgumentParser()
    import_module(f"tendice_edu.cli.{command}").configure(parser)
    return sorted(parser._option_string_actions)


@pytest.mark.parametrize("name", RELEASED["calls"])
def test_a_released_call_takes_the_same_arguments(name):
    then, now = RELEASED["calls"][name], arguments(getattr(td, name))
    assert now["in_order"][: len(then["in_order"])] == then["in_order"]
    assert set(then["by_name"]) <= {*now["in_order"], *now["by_name"]}
    assert set(now["required"]) <= set(then["required"])


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_released_command_keeps_its_flags(command):
    assert command in COMMANDS
    assert set(RELEASED["commands"][command]) <= set(flags(command))


def test_every_public_name_and_command_is_in_the_manual():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    names = [*(f"td.{name}" for name in td.__all__), *(f"tendice {command}" for command in COMMANDS)]
    assert [name for name in names if name not in manual] == []
