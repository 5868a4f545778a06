"""The first screen in a running kernel, imports included: python benchmarks/first_screen.py

Each try has a new IPython kernel. The time runs from sending the cell until its output is complete.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from jupyter_client.manager import start_new_kernel

TRIES = 3
CELLS = (
    "td.home()",
    'td.play("adding")',
    'td.choose({"Show the working": lambda: td.explain([6, 5, 4], "add", 15)})',
    "td.dice_pool()",
    "td.practice()",
    "td.word_grid()",
    'td.word_puzzles(pack="fr-a1")',
    "td.worksheet_maker()",
)


def first_screen(cell: str) -> tuple[float, float]:
    """Return the seconds on the clock, and those of the kernel's processor."""
    with tempfile.TemporaryDirectory() as folder:
        settings = os.environ | {"TENDICE_HOME": folder, "IPYTHONDIR": folder}
        settings["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), settings["PATH"]])
        manager, client = start_new_kernel(env=settings, cwd=folder)

        def run(code: str) -> float:
            asked = {"used": "__import__('time').process_time()"}
            reply = client.execute_interactive(code, user_expressions=asked, output_hook=lambda _: None)
            assert reply["content"]["status"] == "ok", reply["content"]
            return float(reply["content"]["user_expressions"]["used"]["data"]["text/plain"])

        try:
            before, started = run("pass"), time.perf_counter()
            after = run(f"import tendice_edu as td\n{cell}")
            return time.perf_counter() - started, after - before
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def main() -> None:
    print(f"Median of {TRIES} new kernels. The target is 0.5 s.\n clock   CPU")
    for cell in sys.argv[1:] or CELLS:
        clock, used = map(statistics.median, zip(*(first_screen(cell) for _ in range(TRIES)), strict=True))
        print(f"{clock:5.2f} {used:6.2f}  {cell}", flush=True)


if __name__ == "__main__":
    main()
