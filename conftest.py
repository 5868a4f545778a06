"""What every test shares, with the notebooks and the examples in the docs."""

import os
import random
import secrets
import sys
from tempfile import TemporaryDirectory

import nbval.kernel
import pytest
from jupyter_client.manager import KernelManager

from tests.programs import SEED_THE_PROCESS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test's saves and progress away from the real data folder."""
    folder = tmp_path / "tendice-home"
    monkeypatch.setenv("TENDICE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Where a test gives no seed, the same ones are drawn on every run."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(1).randrange)


class NotebookKernel(KernelManager):
    """nbval's kernel. Fixtures do not reach it, so it gets its own folder and luck here."""

    def start_kernel(self, **options):
        self.scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        folder = self.scratch.name
        if sys.platform != "win32":
            # TCP ports are chosen a second before the kernel binds them. If another test takes one, it dies.
            self.transport, self.ip = "ipc", f"{folder}/kernel"
        # nbval would throw away stderr, where a dying kernel says why.
        options |= {"stderr": None, "env": os.environ | {"TENDICE_HOME": folder, "IPYTHONDIR": folder}}
        super().start_kernel(extra_arguments=[f"--IPKernelApp.exec_lines={SEED_THE_PROCESS}"], **options)

    def shutdown_kernel(self, **options):
        super().shutdown_kernel(**options)
        self.scratch.cleanup()


def pytest_configure():
    nbval.kernel.KernelManager = NotebookKernel
