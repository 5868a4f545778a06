"""`tendice lab [FOLDER]`, which is also plain `tendice`."""

import argparse
from pathlib import Path

from tendice_edu.cli import options
from tendice_edu.hosts.lab import copy_notebooks, default_folder, open_lab
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _, ngettext


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", metavar="FOLDER", help=_("where your copies of the notebooks are kept")
    )
    parser.add_argument("--no-browser", action="store_true", help=_("print the address without opening it"))
    parser.add_argument("--port", metavar="P", help=_("the port to listen on"))
    options.add_language(parser, signs=False)


def run(arguments: argparse.Namespace) -> None:
    port = None if arguments.port is None else whole_number(arguments.port, _("The port"), 0, 65535)
    folder = Path(arguments.folder).expanduser() if arguments.folder else default_folder()
    copies = copy_notebooks(folder)
    if count := len(copies.updated):
        said = ngettext("{count} notebook was updated.", "{count} notebooks were updated.", count)
        print(said.format(count=count))
    for path in copies.kept:
        said = _("Your own “{name}” is kept. To get our newer one too, rename yours and start again.")
        print(said.format(name=path.relative_to(folder)))
    print(_("Your notebooks are in {folder}. Press Ctrl+C here to stop.").format(folder=folder), flush=True)
    open_lab(folder, browser=not arguments.no_browser, port=port)
