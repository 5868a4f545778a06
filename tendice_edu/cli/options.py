"""Options that several commands share."""

import argparse
import json

from tendice_edu.locales import _


def add_language(parser: argparse.ArgumentParser, *, signs: bool = True) -> None:
    """Add --language and --signs. The command then runs in that language."""
    parser.add_argument("--language", dest="spoken", metavar="L", help=_("en, fr, es or de"))
    if signs:
        parser.add_argument("--signs", help=_("the signs for multiplying and dividing, such as ×: or ·÷"))


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON value and nothing else"))


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="S", help=_("the same seed gives the same result"))


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))
