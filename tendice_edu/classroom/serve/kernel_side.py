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
from tendice_edu.hosts.notebook import ScreenWidget
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.locales import speaking
from tendice_edu.widgets.home_catalogue import Link
from tendice_edu.workspace import Workspace

SECONDS_TO_FINISH = 5


def _shared_folders() -> tuple[Path, Path]:
    return Workspace.of_user().word_packs, Workspace.of_user().puzzle_packs


def _mirror(teachers: Path, own: Path) -> None:
    """Give the pupil the teacher's word lists or packs as they are now."""
    wanted = {path.name: path for path in teachers.glob("[!.]*.*")}
    # On a full disk the pupil plays on with those that are there.
    with suppress(OSError, TenDiceError):
        for path in own.glob("*"):
            if path.name not in wanted:
                path.unlink()
        for name, path in wanted.items():
            content = storage.read_bytes(path)
            if not (own / name).exists() or (own / name).read_bytes() != content:
                storage.write_atomically(own / name, content, make_folder=True)


class ScreenKernel(Kernel):
    implementation = "tendice"
    implementation_version = "1"
    banner = ""
    language_info: ClassVar[dict[str, object]] = {"name": "none"}  # type: ignore[misc]

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self.screens: OpenScreens | None = None
        self.teachers_folders = _shared_folders()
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
        request = dict(message["content"])
        os.environ["TENDICE_HOME"] = request.pop("folder")
        if request["learner"] is not None:
            for teachers, own in zip(self.teachers_folders, _shared_folders(), strict=True):
                _mirror(teachers, own)
        try:
            folder, progress = Workspace.of_user().own, request["progress"]
            workspace = Workspace(folder, folder, request["learner"])
            self.screens = self.screens or OpenScreens(workspace, report_on=progress and Path(progress))
            with speaking(request["language"], request["signs"]):
                link = Link(request["name"], request["options"], resume=request["resume"])
            reply = {"model_id": ScreenWidget(self.screens.open(link)).model_id}
        except TenDiceError as error:
            reply = {"problem": str(error)}
        assert self.session is not None
        self.session.send(stream, "open_reply", reply, message, identity)


def leave() -> None:
    """End the process between two moves. Every move is saved as it is made."""
    from tendice_edu import backlog
    from tendice_edu.workspace import Workspace

    try:
        backlog.retry(Workspace.of_user().shared)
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
