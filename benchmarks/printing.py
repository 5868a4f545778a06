"""Printing against its targets: a class set, ten times as many sheets, and the maker's preview.

python -m benchmarks.printing [class_set] [growth] [preview]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import tendice_edu as td

USUAL = ()
HEAVY = ("--kind", "mixed", "--level", "1-5")
WORKED = ("--key", "worked")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory_mb: float
    file_mb: float


def command(sheets, options):
    """Run the whole command once, from starting Python to the saved file."""
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "set.pdf")
        words = ["worksheet", "-o", target, "--sheets", str(sheets), "--count", "12", "--seed", "1", *options]
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "tendice_edu", *words], stdout=subprocess.DEVNULL)
        _pid, _status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, memory / 1e6, target.stat().st_size / 1e6)


def middle(sheets, options):
    return sorted(command(sheets, options) for _ in range(3))[1]


def label(options):
    return " ".join(options) or "no options"


def class_set():
    print("30 sheets of 12 puzzles with the key, whole command, median of 3 (target under 3 s and 2 MB)")
    for options in (USUAL, HEAVY, ("--kind", "clear", "--level", "5"), WORKED):
        cost = middle(30, options)
        print(
            f"  {label(options):28} {cost.seconds:5.2f} s (CPU {cost.cpu_seconds:.2f})  {cost.file_mb:.2f} MB"
        )


def growth():
    print("300 sheets against 30 (target at most 12 times the time, under 500 MB)")
    for options in (USUAL, HEAVY, WORKED):
        small, large = middle(30, options), command(300, options)
        print(
            f"  {label(options):28} {large.seconds:5.2f} s, {large.seconds / small.seconds:.1f} times "
            f"(CPU {large.cpu_seconds / small.cpu_seconds:.1f})  {large.memory_mb:.0f} MB"
        )


def change(maker, action, **fields):
    """Send what the browser sends, and return the milliseconds until the new page is ready."""
    before, start, cpu_start = maker.page["html"], time.perf_counter(), time.process_time()
    maker._handle_custom_msg({"action": action, "step": maker.page["step"], "fields": fields}, [])
    assert maker.page["html"] != before
    return 1000 * (time.perf_counter() - start), 1000 * (time.process_time() - cpu_start)


def preview():
    print("The maker, from a change to its new page, without the browser (target under 500 ms)")
    maker = td.worksheet_maker(seed=1)
    kinds = ("find", "most", "every", "missing", "choose", "clear", "mixed")
    times = {
        "kind or level": [
            change(maker, "read", kind=kind, level=str(level), seed=str(level))
            for kind in kinds
            for level in range(1, 6)
        ]
    }
    change(maker, "open:page")
    times["title"] = [change(maker, "read", title=f"Week {week}", codes="on") for week in range(10)]
    for name, taken in times.items():
        waits, cpu = zip(*taken, strict=True)
        print(f"  {name:28} median {median(waits):.0f} ms, slowest {max(waits):.0f} ms (CPU {max(cpu):.0f})")


if __name__ == "__main__":
    for part in (class_set, growth, preview):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
