"""The kernel that the notebooks are tested in."""

import sys

import pytest
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel

from tendice_edu.chance import seed_or_drawn


@pytest.mark.skipif(sys.platform == "win32", reason="There a kernel has only TCP")
def test_a_kernel_has_no_port_to_lose_and_has_its_own_folder_and_the_same_luck():
    kernel = RunningKernel(CURRENT_ENV_KERNEL_NAME)
    try:
        assert kernel.km.transport == "ipc"
        code = f"""
import os
from tendice_edu import chance
assert chance.seed_or_drawn(None) == {seed_or_drawn(None)}
assert os.environ["TENDICE_HOME"] == {kernel.km.scratch.name!r}
"""
        reply = kernel.kc.execute(code, reply=True, timeout=60)["content"]
        assert reply["status"] == "ok", reply
    finally:
        kernel.stop()
