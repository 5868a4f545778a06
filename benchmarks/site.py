"""The static site's size, and the wait from a link to the first die.

Usage: python -m benchmarks.site [SITE ...]

With no folder, it builds a site first. Several sites take turns, so that a busy machine slows them alike.
The site comes from loopback with no compression: as plain HTTP, and then trusted as HTTPS is.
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

RUNS = 5
PUZZLE = "?activity=puzzles&pack=first-sums&language=en"
SLOW_MEGABITS = 20
TARGETS = {
    "Something to read or tap": "0.5 s",
    "Link to first die": "3 s and 9 MB",
    "A second visit": "2 s",
}


def first_die(context, address):
    """Open the link in a new tab. Return the tab, and the seconds until a die can be tapped."""
    page = context.new_page()
    start = time.perf_counter()
    page.goto(address + PUZZLE)
    page.locator("#screen button.td-die").first.wait_for(timeout=SLOW)
    return page, time.perf_counter() - start


def visits(site, *, trusted=False, megabits=None, worksheet=False):
    """Return the seconds and the megabytes of each step, in a browser that is new."""
    found = {}
    with Host(site, megabits) as host, tempfile.TemporaryDirectory() as profile, sync_playwright() as tool:
        # A profile on disk, as a pupil has. A private window's cache is too small for these files.
        context = tool.chromium.launch_persistent_context(
            profile, executable_path=installed_browser(), args=["--disable-gpu"], proxy=host.proxy
        )
        address = host.trusted if trusted else ADDRESS
        page, seconds = first_die(context, address)
        painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        found["Something to read or tap"] = painted / 1000, None
        # Where it is trusted, the site has by now begun to fetch more, for use offline.
        found["Link to first die"] = seconds, None if trusted else host.bytes_sent
        if trusted and (site / "offline.js").exists():
            page.get_by_role("link", name="All activities").click()
            page.get_by_text("Works offline").wait_for(timeout=SLOW)
            found["All of the first visit, until it works offline"] = None, host.bytes_sent
        page.close()
        before = host.bytes_sent
        page, seconds = first_die(context, address)
        found["A second visit"] = seconds, host.bytes_sent - before
        if worksheet:
            page.get_by_role("link", name="All activities").click()
            start, before = time.perf_counter(), host.bytes_sent
            page.locator("[data-tile=worksheets]").click()
            screen_on(page).download("Download the PDF")
            found["Worksheet tile to the first PDF"] = time.perf_counter() - start, host.bytes_sent - before
        context.close()
    return found


def report(title, runs):
    print(title)
    for label in runs[0]:
        times, sizes = zip(*(run[label] for run in runs if label in run), strict=True)
        parts = [
            times[0] and f"{median(times):.2f} s (median of {len(times)}, slowest {max(times):.2f})",
            sizes[0] is not None and f"{max(sizes) / 1e6:.1f} MB",
            label in TARGETS and f"target {TARGETS[label]}",
        ]
        print(f"  {label}: {', '.join(filter(None, parts))}", flush=True)


def main(sites):
    for site in sites:
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        print(f"{site}: {size / 1e6:.0f} MB, target under 130 MB")
    trials = {
        "plain HTTP": [{"worksheet": number == 0} for number in range(RUNS)],
        "trusted": [{"trusted": True}] * RUNS,
        f"plain HTTP at {SLOW_MEGABITS} Mbit/s": [{"megabits": SLOW_MEGABITS}],
    }
    for name, settings in trials.items():
        turns = [[visits(site, **each) for site in sites] for each in settings]
        for site, runs in zip(sites, zip(*turns, strict=True), strict=True):
            report(f"{site}, {name}", runs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not sys.argv[1:]:
            started = time.perf_counter()
            build_site(Path(scratch), language="en", signs=None, say=print)
            print(f"Build: {time.perf_counter() - started:.0f} s")
        main([Path(folder) for folder in sys.argv[1:] or [scratch]])
