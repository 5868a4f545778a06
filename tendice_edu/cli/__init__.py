"""The `tendice` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import LANGUAGES, N_, _, speaking

COMMANDS = {
    "lab": N_("Open the notebooks in JupyterLab."),
    "solve": N_("List the removals and explain the best."),
    "puzzles": N_("Generate puzzles."),
    "show": N_("Show one puzzle with its worked solution."),
    "simulate": N_("Play bot games of Dice Pool."),
    "worksheet": N_("Print worksheets and their answer key."),
    "kit": N_("Print the parts for playing at a table."),
    "words": N_("Read a word list."),
    "report": N_("Sum up learners’ progress."),
    "serve": N_("Serve the activities to a class."),
    "site": N_("Build a static site of the activities."),
    "shortcut": N_("Put a launcher on the desktop."),
}


def _version() -> str:
    # Importing this takes a fifth of a command's start-up.
    from importlib.metadata import version

    return version("tendice-edu")


def _parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tendice", description=_("Dice Pool and 10 Dice as lessons."))
    parser.add_argument("--version", action="version", version="" if command in COMMANDS else _version())
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=_(summary), description=_(summary), allow_abbrev=False)
        # Only the chosen command is imported, which keeps start-up quick.
        if name == command:
            module = import_module(f"{__name__}.{name}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def _language_of_help(words: Sequence[str]) -> str | None:
    """The help is worded before the options are read, so --language is looked for first."""
    parts = [part for word in words for part in word.split("=", 1)]
    asked = next((value for flag, value in pairwise(parts) if flag == "--language"), "").lower()
    return asked if asked in LANGUAGES else None


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv) or ["lab"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise fail on the minus sign.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with speaking(_language_of_help(words)):
            arguments = _parser(words[0]).parse_args(words)
        with speaking(getattr(arguments, "spoken", None), getattr(arguments, "signs", None)):
            arguments.run(arguments)
        sys.stdout.flush()
    except TenDiceError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
