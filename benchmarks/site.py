"""The static site's size, and the wait from a link to the first die. Usage: python -m benchmarks.site [SITE]

With no folder, it builds a site first. The site comes from loopback over plain HTTP, with no compression.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tendice_edu.hosts.site.building import build_site
from tests.browser.stage import installed_browser
from tests.hosts.site.hosted import ADDRESS, SLOW, Host, screen_on

RUNS = 3
PUZZLE = "?activity=puzzles&pack=first-sums&language=en"
SLOW_MEGABITS = 20


def first_die(context):
    """Open the link in a new tab. Return the tab, and the seconds until a die can be tapped."""
    page = context.new_page()
    start = time.perf_counter()
    page.goto(ADDRESS + PUZZLE)
    page.locator("#screen button.td-die").first.wait_for(timeout=SLOW)
    return page, time.perf_counter() - start


def two_visits(site, *, megabits=None, worksheet=False):
    """Return the seconds and the megabytes of a first and a second visit, in a browser that is new."""
    found = []
    with Host(site, megabits) as host, tempfile.TemporaryDirectory() as profile, sync_playwright() as tool:
        # A profile on disk, as a pupil has. A private window's cache is too small for these files.
        context = tool.chromium.launch_persistent_context(
            profile, executable_path=installed_browser(), args=["--disable-gpu"], proxy=host.proxy
        )
        for _visit in range(2):
            before = host.bytes_sent
            page, seconds = first_die(context)
            found.append((seconds, (host.bytes_sent - before) / 1e6))
            page.close()
        if worksheet:
            page, _seconds = first_die(context)
            page.get_by_role("link", name="All activities").click()
            start, before = time.perf_counter(), host.bytes_sent
            page.locator("[data-tile=worksheets]").click()
            screen_on(page).download("Download the PDF")
            found.append((time.perf_counter() - start, (host.bytes_sent - before) / 1e6))
        context.close()
    return found


def report(label, visits, target=""):
    times, megabytes = zip(*visits, strict=True)
    spread = f" (median of {len(times)}, slowest {max(times):.1f})" if len(times) > 1 else ""
    print(f"{label}: {median(times):.1f} s{spread}, {max(megabytes):.1f} MB fetched{target}")


def main(site):
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    print(f"Size: {size / 1e6:.0f} MB; target under 100 MB")
    runs = [two_visits(site, worksheet=number == 0) for number in range(RUNS)]
    report("Link to first die, first visit", [run[0] for run in runs], "; target under 15 s")
    report("Link to first die, second visit", [run[1] for run in runs], "; target under 8 s")
    report("Worksheet tile to a downloaded PDF, the first time", [runs[0][2]])
    first, second = two_visits(site, megabits=SLOW_MEGABITS)
    report(f"First visit at {SLOW_MEGABITS} Mbit/s", [first])
    report(f"Second visit at {SLOW_MEGABITS} Mbit/s", [second])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        if not sys.argv[1:]:
            started = time.perf_counter()
            build_site(folder, language="en", signs=None, say=print)
            print(f"Build: {time.perf_counter() - started:.0f} s")
        main(folder)
