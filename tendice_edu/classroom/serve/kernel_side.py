"""The inside of a visitor's kernel. It shows screens, and has no handler that runs code."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import comm
import ipywidgets
from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel
from tornado.ioloop import IOLoop

from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, speaking
from tendice_edu.widgets.home_catalogue import ACTIVITIES, open_activity
from tendice_edu.widgets.screen import ScreenWidget
from tendice_edu.words.packs import packs_folder

KEPT_SCREENS = 4
SECONDS_TO_FINISH = 5


class Desk:
    """A visitor's open screens, so that a reload finds each as it was left."""

    def __init__(self) -> None:
        self._teachers_lists = packs_folder()
        self._screens: dict[str, tuple[dict[str, Any], ScreenWidget]] = {}

    def open(self, folder: str, resume: bool, **link: Any) -> ScreenWidget:
        os.environ["TENDICE_HOME"] = folder
        self._copy_word_lists()
        name = link["name"]
        earlier_link, earlier = self._screens.get(name, (None, None))
        # A report is out of date as soon as somebody practises.
        if earlier is not None and earlier_link == link and name != "report":
            screen = earlier
        else:
            same_game = earlier_link is not None and earlier_link["options"] == link["options"]
            screen = open_activity(**link, resume=resume or same_game)
            if earlier is not None:
                earlier.close()
        self._screens.pop(name, None)
        self._screens[name] = link, screen
        if len(self._screens) > KEPT_SCREENS:
            self._screens.pop(next(iter(self._screens)))[1].close()
        return screen

    def _copy_word_lists(self) -> None:
        """Give the pupil the teacher's word lists as they are now."""
        own = packs_folder()
        if own.absolute() == self._teachers_lists.absolute():
            return
        wanted = {path.name: path for path in self._teachers_lists.glob("*.json")}
        # On a full disk the pupil plays on with the lists that are there.
        with suppress(OSError, TenDiceError):
            for path in own.glob("*.json"):
                if path.name not in wanted:
                    path.unlink()
            for name, path in wanted.items():
                content = path.read_bytes()
                if not (own / name).exists() or (own / name).read_bytes() != content:
                    storage.write_atomically(own / name, content, make_folder=True)


class ScreenKernel(Kernel):
    implementation = "tendice"
    implementation_version = "1"
    banner = ""
    language_info: ClassVar[dict[str, object]] = {"name": "none"}  # type: ignore[misc]

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self.desk = Desk()
        self.comm_manager = comm.get_comm_manager()
        self.comm_manager.register_target(
            "jupyter.widget.control", ipywidgets.Widget.handle_control_comm_opened
        )
        self.control_handlers = {}
        self.shell_handlers = {
            "kernel_info_request": self.kernel_info_request,
            "comm_info_request": self.comm_info_request,
            "comm_open": self.comm_manager.comm_open,
            "comm_msg": self.comm_manager.comm_msg,
            "comm_close": self.comm_manager.comm_close,
            # These two come from the server alone.
            "open_request": self.open_request,
            "leave_request": lambda *_message: leave(),
        }

    @property
    def kernel_info(self) -> dict[str, Any]:
        return {"protocol_version": "5.3", "language_info": self.language_info, "supported_features": []}

    def open_request(self, stream: Any, identity: Any, message: dict[str, Any]) -> None:
        request = message["content"]
        with speaking(request["language"]):
            try:
                reply = {"model_id": self.desk.open(**request).model_id}
            except TenDiceError as error:
                reply = {"problem": str(error)}
            except Exception:
                logging.getLogger("tendice_edu").exception("%s could not be opened", request["name"])
                title = _(ACTIVITIES[request["name"]].title)
                problem = _("Sorry, “{title}” did not start, and it is not your fault. Tell your teacher.")
                reply = {"problem": problem.format(title=title)}
        assert self.session is not None
        self.session.send(stream, "open_reply", reply, message, identity)


def leave() -> None:
    """End the process between two moves. Every move is saved as it is made."""
    from tendice_edu.study.journal import unsaved_journals
    from tendice_edu.study.roster import progress_folder

    try:
        for journal in unsaved_journals(progress_folder()):
            journal.save()
    finally:
        os._exit(0)


def _follow_the_server(loop: IOLoop) -> None:
    """Leave when the server has gone, even if it was killed."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    loop.add_callback(leave)
    time.sleep(SECONDS_TO_FINISH)
    os._exit(1)


def run(connection_file: str) -> None:
    if sys.platform != "win32":
        # Ctrl-C in the terminal is for the server, which then lets each move finish.
        os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["IPYTHONDIR"] = str(Path(connection_file).parent)
    app: Any = IPKernelApp.instance(
        kernel_class=ScreenKernel,
        connection_file=connection_file,
        outstream_class=None,
        ignore_cwd=True,
        # Any handle keeps ipykernel from printing how to connect to it.
        parent_handle=1,
        log_level=logging.ERROR,
    )
    app.initialize([])
    app.poller = None
    threading.Thread(target=_follow_the_server, args=[IOLoop.current()], daemon=True).start()
    app.start()
