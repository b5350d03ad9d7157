#!/usr/bin/env python3
"""Use wreck's pages from disk in headless Chromium. Exits 1 if anything is amiss.

Each page is tried on a desktop in light mode and on a phone in dark mode. An index page is
followed to each of its reports. Needs the `playwright` package, and Chromium on PATH or in
the CHROMIUM variable.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import lesson_visit
import page_visit
import report_visit
from playwright.sync_api import Error, sync_playwright

# Each has the program write one kind of page into an empty folder, hands those to `Checker.check`, and returns the faults.
SUITES: dict[str, Callable[[page_visit.Checker, Path, Path], list[str]]] = {
    "checks": page_visit.check_samples,
    "solve": report_visit.check_samples,
    "lessons": lesson_visit.check_samples,
}


def check_named(checker: page_visit.Checker, page: Path) -> list[str]:
    """Return the faults of a page of any kind."""
    if lesson_visit.teaches(page):
        return checker.check(page, lesson_visit.use)
    return report_visit.check_with_listed(checker, page)[0]


def main() -> int:
    """Check the pages named on the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE")
    parser.add_argument("--wreck", type=Path, help="make a set of sample pages with this program, and check them")
    parser.add_argument("--only", action="append", choices=SUITES, help="make only these samples")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save what was seen")
    args = parser.parse_args()
    if not args.pages and not args.wreck:
        parser.error("give a PAGE or --wreck")
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        parser.error("Chromium is not on PATH; set CHROMIUM to its path")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        checker = page_visit.Checker(
            playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"]), args.screenshots
        )
        try:
            faults = [fault for page in args.pages for fault in check_named(checker, page)]
            for name in (args.only or SUITES) if args.wreck else []:
                faults += SUITES[name](checker, args.wreck.resolve(), Path(tempfile.mkdtemp(dir=folder)).resolve())
        except Error as error:
            faults = [error.message]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
