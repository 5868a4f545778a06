"""A kernel as the server sees it: a process, and two sockets to it."""

import asyncio
import json
import multiprocessing
import multiprocessing.forkserver
import multiprocessing.resource_tracker
import secrets
import shutil
import sys
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Protocol

import zmq
import zmq.asyncio
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _

PREHEAT = "tendice_edu.classroom.serve.preheat"
SECONDS_TO_ANSWER = 120
SECONDS_TO_LEAVE = 6

_FOR_THE_BROWSER = {"status", "comm_open", "comm_msg", "comm_close", "kernel_info_reply", "comm_info_reply"}


class Listener(Protocol):
    def hear(self, channel: str, parts: Sequence[bytes]) -> None: ...

    def close(self) -> None: ...


class KernelLost(TenDiceError):
    def __init__(self) -> None:
        super().__init__(_("The activity stopped answering. Reload the page to carry on."))


def _kernel_main(connection_file: str) -> None:
    import_module(PREHEAT).run(connection_file)


class Launcher:
    """Starts kernels. With `fork`, each is a copy of one warm process, so it starts at once and is small."""

    def __init__(self, fork: bool = sys.platform == "linux") -> None:
        self._processes: Any = multiprocessing.get_context("forkserver" if fork else "spawn")
        if fork:
            self._processes.set_forkserver_preload([PREHEAT, __name__])
        self.folder = Path(mkdtemp(prefix="tendice-"))
        self.sockets = zmq.asyncio.Context()
        self._thread = ThreadPoolExecutor(1)

    async def launch(self, connection_file: Path) -> multiprocessing.Process:
        process: multiprocessing.Process = self._processes.Process(
            target=_kernel_main, args=[str(connection_file)], daemon=True
        )
        await asyncio.get_running_loop().run_in_executor(self._thread, process.start)
        return process

    def close(self) -> None:
        """Call this once every kernel has stopped."""
        self._thread.shutdown()
        self.sockets.destroy(linger=0)
        shutil.rmtree(self.folder, ignore_errors=True)
        # These helpers would end a moment after the server, and there is no public way to wait for them.
        with suppress(AttributeError, OSError):
            multiprocessing.forkserver._forkserver._stop()  # type: ignore[attr-defined]
        with suppress(AttributeError, OSError, TypeError):
            multiprocessing.resource_tracker._resource_tracker._stop()  # type: ignore[attr-defined]


class Kernel:
    def __init__(self, launcher: Launcher) -> None:
        self.id = str(uuid.uuid4())
        self.listeners: list[Listener] = []
        self.last_used = time.monotonic()
        self._session = Session(key=secrets.token_hex(32).encode())
        self._replies: dict[str, asyncio.Future[dict[str, Any]]] = {}
        self._heard_broadcast = False
        self._given_up = False
        self._folder = Path(mkdtemp(dir=launcher.folder))
        connection_file = self._folder / "kernel.json"
        addresses = self._write(connection_file)
        self._shell = launcher.sockets.socket(zmq.DEALER)
        self._broadcasts = launcher.sockets.socket(zmq.SUB)
        self._broadcasts.subscribe(b"")
        self._readers = []
        for channel, socket in {"shell": self._shell, "iopub": self._broadcasts}.items():
            socket.reconnect_ivl, socket.linger = 25, 0
            socket.connect(addresses[channel])
            self._readers.append(asyncio.create_task(self._read(channel, socket)))
        self._launch = asyncio.create_task(launcher.launch(connection_file))

    def _write(self, connection_file: Path) -> dict[str, str]:
        # Sockets in a private folder are out of reach of the machine's other users. Windows has none.
        transport, place = (
            ("tcp", "127.0.0.1") if sys.platform == "win32" else ("ipc", str(self._folder / "k"))
        )
        ports: Any = write_connection_file(
            str(connection_file), ip=place, key=self._session.key, transport=transport
        )[1]
        joint = ":" if transport == "tcp" else "-"
        return {name: f"{transport}://{place}{joint}{ports[f'{name}_port']}" for name in ("shell", "iopub")}

    @property
    def alive(self) -> bool:
        """True for a kernel that is still starting, too."""
        if self._given_up or not self._launch.done():
            return not self._given_up
        return self._launch.exception() is None and self._launch.result().is_alive()

    async def _read(self, channel: str, socket: zmq.asyncio.Socket) -> None:
        while True:
            frames = await socket.recv_multipart()
            parts = frames[frames.index(b"<IDS|MSG>") + 2 :]
            self._heard_broadcast |= channel == "iopub"
            reply = channel == "shell" and self._replies.get(json.loads(parts[1]).get("msg_id"))
            if reply and not reply.done():
                reply.set_result(json.loads(parts[3]))
            elif json.loads(parts[0])["msg_type"] in _FOR_THE_BROWSER:
                for listener in list(self.listeners):
                    listener.hear(channel, parts)

    async def send(self, message: dict[str, Any], buffers: Sequence[bytes] = ()) -> None:
        self.last_used = time.monotonic()
        if self.alive:
            await self._shell.send_multipart([*self._session.serialize(message), *buffers])

    def message(self, kind: str, content: dict[str, Any], metadata: Any = None) -> dict[str, Any]:
        return self._session.msg(kind, content, metadata=metadata)

    async def _ask(self, kind: str, content: dict[str, Any]) -> dict[str, Any]:
        message = self.message(kind, content)
        reply: asyncio.Future[dict[str, Any]] = asyncio.Future()
        self._replies[message["msg_id"]] = reply
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        try:
            await self.send(message)
            while self.alive and time.monotonic() < deadline:
                if (await asyncio.wait([reply], timeout=0.25))[0]:
                    return reply.result()
            # One that hangs is of no more use, and its visitor gets another.
            self._given_up = True
            raise KernelLost
        finally:
            del self._replies[message["msg_id"]]

    async def ready(self) -> None:
        # A subscription takes a moment to reach the kernel, and what is sent before then is lost.
        while not self._heard_broadcast:
            await self._ask("kernel_info_request", {})

    async def open(self, **request: Any) -> str:
        """Have the kernel show an activity, and return the ID of its widget."""
        await self.ready()
        reply = await self._ask("open_request", request)
        if "problem" in reply:
            raise TenDiceError(reply["problem"])
        return str(reply["model_id"])

    async def stop(self) -> None:
        """Let the kernel finish the moves that it was sent, and wait until it has gone."""
        for listener in list(self.listeners):
            listener.close()
        self._given_up = True
        with suppress(OSError, EOFError):
            process = await self._launch
            if self._heard_broadcast:
                self._shell.send_multipart(self._session.serialize(self.message("leave_request", {})))
            deadline = time.monotonic() + SECONDS_TO_LEAVE * self._heard_broadcast
            while process.is_alive():
                if time.monotonic() >= deadline:
                    process.kill()
                await asyncio.sleep(0.02)
        for reader in self._readers:
            reader.cancel()
        self._shell.close()
        self._broadcasts.close()
        shutil.rmtree(self._folder, ignore_errors=True)
