"""`tendice site`: the activities as plain files, for any web server."""

import argparse
from functools import partial
from pathlib import Path

from tendice_edu.cli.options import add_language
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, voice


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=_("a new or empty folder, or an earlier site"))
    add_language(parser)


def run(arguments: argparse.Namespace) -> None:
    from tendice_edu.hosts.site.building import build_site

    if not arguments.folder.strip():
        raise TenDiceError(_("The folder’s name is empty. Give the name of a new or empty folder."))
    size = build_site(
        Path(arguments.folder),
        language=voice().language if arguments.spoken else None,
        signs=voice().signs if arguments.signs else None,
        say=partial(print, flush=True),
    )
    ready = _("The site is ready in “{folder}” ({megabytes} MB). Copy that folder to any web server.")
    print(ready.format(folder=arguments.folder, megabytes=round(size / 1e6)))
    trial = _("To try it here, run this in that folder, and open {address}")
    print(trial.format(address="http://127.0.0.1:8000"))
    print("  python -m http.server --bind 127.0.0.1")
