"""A program that was written against a release keeps working. The sample lists what has been released."""

import inspect
import re

import pytest

import tendice_edu as td
from tests.release.released import SAMPLES, sample, tendice

RELEASED = sample("interface.json")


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
    entries = re.findall(r"^  (-.*?)(?:  |$)", tendice(command, "--help"), re.MULTILINE)
    return re.findall(r"(?<!\S)--?[a-z][a-z-]*", " ".join(entries))


def commands():
    return re.findall(r"^    ([a-z-]+)", tendice("--help"), re.MULTILINE)


@pytest.mark.parametrize("name", RELEASED["calls"])
def test_a_released_call_takes_the_same_arguments(name):
    then, now = RELEASED["calls"][name], arguments(getattr(td, name))
    assert now["in_order"][: len(then["in_order"])] == then["in_order"]
    assert set(then["by_name"]) <= {*now["in_order"], *now["by_name"]}
    assert set(now["required"]) <= set(then["required"])


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_released_command_keeps_its_flags(command):
    assert command in commands()
    assert set(RELEASED["commands"][command]) <= set(flags(command))


def test_every_public_name_and_command_is_in_the_manual():
    manual = (SAMPLES.parent.parent / "docs/reference/api.md").read_text(encoding="utf-8")
    names = [*(f"td.{name}" for name in td.__all__), *(f"tendice {command}" for command in commands())]
    assert [name for name in names if name not in manual] == []
