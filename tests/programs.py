"""Programs that some tests need, and that pip cannot install, and the luck of those that they start."""

import os
import shutil

import pytest

# For a Python that a test starts. It binds no name, which could hide an import that a notebook lacks.
SEED_THE_PROCESS = "__import__('secrets').randbelow = __import__('random').Random(1).randrange"
DEBIAN_PACKAGES = {
    "configurable-http-proxy": "node-configurable-http-proxy",
    "firefox-esr": "firefox-esr",
    "npm": "npm",
    "pdftoppm": "poppler-utils",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb xauth",
}


def missing(advice):
    """Skip the test. In CI, which installs everything, a skip would hide it, so it fails."""
    __tracebackhide__ = True
    if os.environ.get("CI"):
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)


def need(program):
    __tracebackhide__ = True
    if not shutil.which(program):
        missing(f"{program} was not found. On Debian: apt install {DEBIAN_PACKAGES[program]}")
    return program
