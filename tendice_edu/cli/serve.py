"""`tendice serve`: the activities for a class, in a browser."""

import argparse
import sys

from tendice_edu.cli.options import add_language
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _, voice

USUAL_SEATS = 300
MOST_SEATS = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", metavar="H", help=_("let other devices in, with a class code: 0.0.0.0 is every network")
    )
    parser.add_argument("--port", metavar="P", help=_("the port: usually 8866, and 0 for any free one"))
    parser.add_argument(
        "--seats",
        metavar="N",
        default=USUAL_SEATS,
        help=_("how many pupils can play at once: usually {seats}").format(seats=USUAL_SEATS),
    )
    add_language(parser)
    parser.add_argument("--no-browser", action="store_true", help=_("do not open the teacher’s page"))
    parser.add_argument(
        "--hub", action="store_true", help=_("serve a class or one user of a JupyterHub, which runs this")
    )


def run(arguments: argparse.Namespace) -> None:
    port = None if arguments.port is None else whole_number(arguments.port, _("The port"), 0, 65535)
    seats = whole_number(arguments.seats, _("The number of seats"), 1, MOST_SEATS)
    if arguments.host is not None and not arguments.host.strip():
        raise TenDiceError(_("The host is empty. Use --host 0.0.0.0 for every network, or leave it out."))
    settings = {"language": voice().language} if arguments.spoken else {}
    settings |= {"signs": voice().signs} if arguments.signs else {}
    if arguments.hub:
        from tendice_edu.hosts.server.hub import serve_hub

        return serve_hub(seats=seats, language=voice().language, signs=settings.get("signs"))
    from tendice_edu.hosts.server.class_server import serve_class

    open_browser = sys.stdout.isatty() and not arguments.no_browser
    return serve_class(arguments.host, port, seats=seats, settings=settings, open_browser=open_browser)
