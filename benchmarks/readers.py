"""Measure the readers on oversized and on long files: python -m benchmarks.readers [WORD]

Each file is read in a new process, as a class list and as a word list. WORD picks the files to measure.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.spreadsheets.heavy import MOSTLY_EMPTY, REFUSED, REFUSED_AS_WORDS
from tests.spreadsheets.makers import as_csv, ods, ods_row, workbook

# The peak comes from /proc, because getrusage counts the parent's memory too.
CHILD = """
import re, sys, time
from tendice_edu.errors import FileError
from tendice_edu.puzzles.packs.pack import load_pack
from tendice_edu.spreadsheets.class_list import read_class_list
from tendice_edu.words.lists.reader import read_words
try:
    read = {
        "names": lambda path: read_class_list(path).names,
        "words": read_words,
        "puzzles": lambda path: load_pack(path).puzzles,
    }[sys.argv[1]]
    outcome = f"read {len(read(sys.argv[2]))}"
except FileError:
    outcome = "refused"
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(f"{outcome:11} {time.process_time():5.1f} s {peak / 1024:4.0f} MB", end="")
"""


def pairs(count: int) -> list[list[str]]:
    chance = random.Random(1)
    return [["".join(chance.choices("aeioulmnrst", k=9)) for _side in range(2)] for _row in range(count)]


LONG = {
    "csv, 5 MB of different words": lambda: as_csv(pairs(245_000)).encode(),
    "xlsx, 100,000 rows of different words": lambda: workbook(pairs(100_000)),
    "ods, just within the budget": lambda: ods(ods_row("Ada", rows=499_000)),
}
PACKS = {
    "puzzle pack, a key of 1,000,000 parts": lambda: b"a." * 10**6 + b"a = 1",
    "puzzle pack, 2,000,000 values": lambda: b"puzzles = [" + b"1," * 2_000_000 + b"]",
    "puzzle pack, 5 MB of JSON": lambda: b"[" + b"{}," * 1_700_000 + b"{}]",
}


def measured(reader: str, path: Path) -> str:
    command = [sys.executable, "-c", CHILD, reader, str(path)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="")
    word = parser.parse_args().word
    makers = {name: make for name, (make, _cause) in (REFUSED | REFUSED_AS_WORDS).items()}
    print("Target for a refusal: 2 s of CPU and 300 MB, with Python's start.")
    print(f"{'File':52} {'As a class list':29} As a word list")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "list"
        for name, make in (makers | MOSTLY_EMPTY | LONG).items():
            if word in name:
                path.write_bytes(make())
                names = "" if name in REFUSED_AS_WORDS else measured("names", path)
                print(f"{name:52} {names:29} {measured('words', path)}", flush=True)
        for name, make in PACKS.items():
            if word in name:
                path.write_bytes(make())
                print(f"{name:52} {measured('puzzles', path)}", flush=True)


if __name__ == "__main__":
    main()
