#!/usr/bin/env python3
"""Use a page from `wreck solve --report` in headless Chromium. Exits 1 if anything is amiss.

The page is tried on a desktop in light mode and on a phone in dark mode. An index page is
followed to each of its reports. Needs the `playwright` package, and Chromium on PATH or in
the CHROMIUM variable.
"""

import argparse
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from playwright.sync_api import Browser, Error, Page, Request, sync_playwright

# What the board shows: where the player is, and which parts are hidden.
BOARD = """() => [document.getElementById('player').getAttribute('transform'),
    ...[...document.querySelectorAll('[data-from]')].map(part => getComputedStyle(part).display)
].join()"""
IS_DARK = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128"


@dataclass(frozen=True)
class Device:
    """A screen to try a page on."""

    name: str
    width: int
    height: int
    scheme: Literal["light", "dark"]


DEVICES = (Device("desktop", 1100, 800, "light"), Device("phone", 360, 740, "dark"))


class Visit:
    """One file on one device, and the faults found in it."""

    def __init__(self, browser: Browser, file: Path, device: Device) -> None:
        self.file, self.device = file, device
        self.faults: list[str] = []
        self.page: Page = browser.new_page(
            viewport={"width": device.width, "height": device.height}, color_scheme=device.scheme, offline=True
        )
        self.page.on("console", lambda line: self.expect(line.type != "error", line.text))
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("request", self.check_request)
        self.page.goto(file.resolve().as_uri())

    def expect(self, holds: bool, fault: str) -> None:
        """Record `fault` unless the expectation holds."""
        if not holds:
            self.faults.append(fault)

    def check_request(self, request: Request) -> None:
        """Allow nothing to be loaded but the page itself."""
        self.expect(request.is_navigation_request(), f"it loads {request.url[:80]}")

    def check_layout(self) -> None:
        """Check the width, the colour scheme and the images."""
        width = self.page.evaluate("document.documentElement.scrollWidth")
        self.expect(width <= self.device.width, f"it is {width} pixels wide")
        dark = self.device.scheme == "dark"
        self.expect(self.page.evaluate(IS_DARK) == dark, "it ignores the colour scheme")
        loaded = self.page.evaluate("[...document.images].every(image => image.naturalWidth)")
        self.expect(loaded, "an image does not load")

    def check_stepper(self) -> None:
        """Step through the route with the slider, the keys, the buttons and the splits."""
        page, slider = self.page, self.page.locator("#slider")
        last = int(slider.get_attribute("max") or 0)

        def expect_step(step: int, after: str) -> None:
            caption = page.inner_text("#caption")
            shown = caption.startswith(f"Step {step} of" if step else "Start")
            self.expect(shown and slider.input_value() == str(step), f"after {after}: {caption}")

        start = page.evaluate(BOARD)
        slider.fill(str(last))
        expect_step(last, "moving the slider")
        self.expect(page.evaluate(BOARD) != start, "the slider does not change the board")
        page.keyboard.press("ArrowLeft")
        expect_step(last - 1, "the left arrow on the slider")
        slider.fill("0")
        self.expect(page.evaluate(BOARD) == start, "the board does not return to the start")
        slider.blur()
        page.keyboard.press("ArrowRight")
        expect_step(1, "the right arrow")
        page.click("#back")
        expect_step(0, "the back button")
        for split in page.locator("#splits [data-step]").all()[:3]:
            split.click()
            expect_step(int(split.get_attribute("data-step") or 0), "choosing a split")

    def check_downloads(self) -> None:
        """Download each movie, and compare it with the file beside the report."""
        for link in self.page.locator("a[download]").all():
            with self.page.expect_download() as waiting:
                link.click()
            name = link.inner_text()
            beside = self.file.with_name(name)
            same = not beside.exists() or beside.read_bytes() == waiting.value.path().read_bytes()
            self.expect(same, f"{name} differs from the file beside the report")

    def linked_reports(self) -> list[Path]:
        """List the pages that an index links to."""
        links = self.page.locator("table a").all()
        return [self.file.with_name(unquote(link.get_attribute("href") or "")) for link in links]


def check(browser: Browser, file: Path, screenshots: Path | None) -> list[str]:
    """Return the faults of a page, and of the pages that it links to."""
    faults: list[str] = []
    linked: list[Path] = []
    for device in DEVICES:
        visit = Visit(browser, file, device)
        visit.check_layout()
        if visit.page.locator("#slider").count():
            visit.check_stepper()
        else:
            routeless = visit.page.locator("table a, .unclearable, .unknown, dd:text-is('0 frames')")
            visit.expect(routeless.count() > 0, "it has no slider")
        if device == DEVICES[0]:
            visit.check_downloads()
        if screenshots:
            picture = screenshots / f"{file.stem}-{device.name}.png"
            visit.page.screenshot(path=picture, full_page=True)
        linked = visit.linked_reports()
        visit.page.close()
        faults += [f"{file} on a {device.name}: {fault}" for fault in visit.faults]
    print(f"{file}: {'faulty' if faults else 'ok'}")
    return faults + [fault for page in linked for fault in check(browser, page, screenshots)]


def main() -> int:
    """Check the pages named on the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, metavar="PAGE")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save what was seen")
    args = parser.parse_args()
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        parser.error("Chromium is not on PATH; set CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        try:
            faults = [f for page in args.pages for f in check(browser, page, args.screenshots)]
        except Error as error:
            faults = [error.message]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
