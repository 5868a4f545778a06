"""`tendice shortcut`: a launcher on the desktop, so that the terminal is needed only once."""

import argparse
import re

from tendice_edu.errors import TenDiceError
from tendice_edu.hosts.shortcut import make_launcher
from tendice_edu.inputs import shown
from tendice_edu.locales import _


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--serve", action="store_true", help=_("start the class server, not JupyterLab"))
    parser.add_argument("--host", metavar="H", help=_("start the class server with this --host"))
    parser.add_argument("--language", dest="spoken", metavar="L", help=_("en, fr, es or de"))


def run(arguments: argparse.Namespace) -> None:
    host = arguments.host
    if host is not None and not re.fullmatch(r"[\w:][\w.:-]*", host, re.ASCII):
        message = _("“{host}” is not an address of this computer. Use --host 0.0.0.0 for all of them.")
        raise TenDiceError(message.format(host=shown(host)))
    if arguments.serve or host:
        words = ["serve", *(["--host", host] if host else [])]
        path = make_launcher(_("Dice class"), _("Serve the activities to a class."), words, "blue")
    else:
        path = make_launcher(_("Dice lessons"), _("Open the notebooks in JupyterLab."), ["lab"], "red")
    print(_("The launcher is ready: {path}").format(path=path))
    if path.suffix == ".desktop":
        print(_("If it does not start, right-click it and choose “Allow launching”."))
    if not (arguments.serve or host):
        print(_("For a launcher that serves your class, run: tendice shortcut --host 0.0.0.0"))
