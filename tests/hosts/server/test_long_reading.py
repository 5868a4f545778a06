"""The server keeps the report's caches warm, and a slow report keeps its socket."""

from tests.hosts.server.served import Served, wait_until
from tests.learners.made_up import enrol, steady

# Pings come each second, and the first report lasts until three have been sent.
HURRIED = """
import threading
from tendice_edu.hosts.server import application, socket
from tendice_edu.learners.report.sources import Gatherer

socket.WARM_AFTER_SECONDS = 0
make, gather, ping = application.Application, Gatherer.gather, socket.Socket.ping
application.Application = lambda *rules, **rest: make(*rules, **rest | {"websocket_ping_interval": 0.5})
pings = threading.Semaphore(0)
socket.Socket.ping = lambda self: (ping(self), pings.release())
Gatherer.gather = lambda *given: ([pings.acquire() for _ in range(3)], gather(*given))[1]
"""


def test_a_slow_report_keeps_its_socket_and_caches_follow_the_pupils(tmp_path):
    with Served(tmp_path / "home", "--host", "127.0.0.1", prelude=HURRIED) as server:
        server.add("Ada")
        report = server.teacher().open("/teacher/report")
        assert "Ada" in report.act(None)["html"]

        folder = server.folder_of("Ada")
        enrol(folder / "progress", "Ada", steady(2, 60))
        # This page answers no ping, as if the tablet had gone to sleep, so the server lets go of it.
        asleep = server.pupil("Ada").open("/play/practice")
        wait_until((folder / "report-cache.json").exists, "no cache was made")
        asleep.socket.shutdown()
    assert "Traceback" not in server.output
