import asyncio
import functools
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tendice_edu.classroom.serve import seats as rules
from tendice_edu.classroom.serve.kernels import Kernel, KernelLost, Launcher
from tendice_edu.classroom.serve.seats import TEACHER_KEY, ClassFull, Seats, Visitor

ADA, BO, CY = (Visitor(name, name, Path(name)) for name in ("Ada", "Bo", "Cy"))
TEACHER = Visitor(TEACHER_KEY, None, Path())


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        # After any browser test, Playwright's own loop is running in this thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


class StandIn:
    def __init__(self):
        self.alive, self.listeners, self.last_used = True, [], time.monotonic()

    async def stop(self):
        self.alive = False


@in_a_loop
async def test_a_full_class_still_seats_its_own_pupils_and_the_teacher():
    seats = Seats(StandIn, most=2, spares=1)
    kernels = [seats.take(visitor) for visitor in (ADA, BO, TEACHER)]
    with pytest.raises(ClassFull):
        seats.take(CY)
    assert [seats.take(visitor) for visitor in (ADA, BO, TEACHER)] == kernels
    assert len(set(kernels)) == 3


@in_a_loop
async def test_a_newcomer_gets_the_seat_of_a_pupil_who_left_and_never_of_one_who_plays():
    seats = Seats(StandIn, most=2, spares=0)
    playing, gone = seats.take(ADA), seats.take(BO)
    playing.listeners.append("a tab")
    playing.last_used -= 10 * rules.HELD_SECONDS
    gone.last_used -= 2 * rules.HELD_SECONDS
    seats.take(CY)
    await asyncio.sleep(0)
    assert (playing.alive, gone.alive) == (True, False)


@pytest.mark.parametrize(
    ("tabs", "idle_minutes", "kept"), [(0, 14, True), (0, 16, False), (1, 59, True), (1, 61, False)]
)
@in_a_loop
async def test_idle_kernels_are_stopped(tabs, idle_minutes, kept):
    seats = Seats(StandIn, most=2, spares=0)
    kernel = seats.take(ADA)
    kernel.listeners += ["a tab"] * tabs
    kernel.last_used -= 60 * idle_minutes
    seats.tidy()
    await asyncio.sleep(0)
    assert kernel.alive == kept


@in_a_loop
async def test_a_kernel_that_is_not_forked_works_as_on_windows_and_macos(home):
    launcher = Launcher(fork=False)
    kernel = Kernel(launcher)
    link = {"options": {}, "language": "en", "resume": False, "learner": "Ada", "folder": str(home / "ada")}
    try:
        first = await kernel.open(name="puzzles", **link)
        assert await kernel.open(name="puzzles", **link) == first
        # Even past the websocket's filter, there is nothing in a kernel that runs code.
        await kernel.send(
            kernel.message("execute_request", {"code": f"open({str(home.parent / 'ran')!r}, 'w')"})
        )
        assert await kernel.open(name="practice", **link) != first
        assert not (home.parent / "ran").exists()
    finally:
        await kernel.stop()
        launcher.close()
    assert not launcher.folder.exists()
    with pytest.raises(KernelLost):
        await kernel.open(name="puzzles", **link)
