import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tendice_edu.caching import once

PATIENCE = 60


def test_threads_that_ask_together_share_one_load_of_nested_tables():
    loads, start = [], threading.Barrier(12)

    @once
    def inner(name):
        loads.append(name)
        time.sleep(0.01)  # lets the other threads in
        return object()

    @once
    def outer(name):
        return inner(name)

    def ask(number):
        start.wait(PATIENCE)
        return (inner, outer)[number % 2]("abc"[number % 3])

    with ThreadPoolExecutor(12) as pool:
        assert len(set(pool.map(ask, range(12), timeout=PATIENCE))) == 3
    assert sorted(loads) == ["a", "b", "c"]


def test_a_ready_table_does_not_wait_for_one_that_is_loading():
    ready = once(lambda: "ready")
    ready()
    with ThreadPoolExecutor(1) as pool:
        assert once(lambda: pool.submit(ready).result(PATIENCE))() == "ready"


def test_a_failed_load_is_tried_again_by_another_thread():
    divisors = [1, 0]
    table = once(lambda: 1 / divisors.pop())
    with pytest.raises(ZeroDivisionError):
        table()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(table).result(PATIENCE) == 1


def test_threads_of_a_new_process_are_dealt_the_very_same_concepts():
    script = """
from concurrent.futures import ThreadPoolExecutor
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.puzzles.maker import puzzle_set

def deal(_):
    pack = builtin_pack("fr-a1")
    return id(pack), *puzzle_set(pack, 2, None, seed=1)

with ThreadPoolExecutor(8) as pool:
    assert len(set(pool.map(deal, range(8)))) == 1
"""
    subprocess.run([sys.executable, "-c", script], check=True)
