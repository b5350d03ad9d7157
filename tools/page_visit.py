"""What `check_report.py` asks of every page, whichever command wrote it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, Page, Request, expect
from playwright.sync_api import TimeoutError as WaitError

MOST_BYTES = 1_500_000
# A page of many phases may have so many more for each board.
BOARD_BYTES = 100_000
LEAST_TEXT_PIXELS = 9
IS_DARK = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128"
# The text nodes under `root` that are drawn, each with its element and its box.
TEXTS = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range(), texts = [];
    for (let node; (node = walker.nextNode()); ) {
        range.selectNode(node);
        const box = range.getBoundingClientRect(), element = node.parentElement, words = node.data.trim().slice(0, 40);
        if (words && box.width > 0 && element.checkVisibility({ visibilityProperty: true })) {
            texts.push({ element, box, words });
        }
    }
    return texts;
}"""
# The texts that are too small, as they are scaled on the screen. Those of a figure are left to that figure.
SMALL_TEXTS = f"""(root, least) => ({TEXTS})(root).flatMap(({{ element, words }}) => {{
    const scale = element.getBBox ? element.getBoundingClientRect().width / element.getBBox().width : 1;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    const isOwn = (element.closest('figure') ?? document.body) === root;
    return isOwn && size < least ? [`"${{words}}" is ${{size.toFixed(1)}} pixels high`] : [];
}})"""
# What a box hides or makes the reader scroll for, and text that leaves its box or the window or covers a chart's other.
OVERFLOWS = f"""() => {{
    const faults = [], texts = ({TEXTS})(document.body);
    for (const box of document.body.querySelectorAll(':not(svg, svg *, input, select)')) {{
        const isLarger = box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
        if (isLarger && getComputedStyle(box).overflow !== 'visible') {{
            faults.push(`<${{box.localName}}> with "${{box.innerText.trim().split('\\n')[0].slice(0, 40)}}" is cut off`);
        }}
    }}
    for (const {{ element, box, words }} of texts) {{
        let holder = element.closest('svg') ?? element;
        while (getComputedStyle(holder).display === 'inline') holder = holder.parentElement;
        const mayOverhang = holder.matches('svg') && getComputedStyle(holder).overflow === 'visible';
        const {{ left, right }} = (mayOverhang ? document.documentElement : holder).getBoundingClientRect();
        if (box.left < Math.max(left, 0) - 1 || box.right > Math.min(right, innerWidth) + 1) {{
            faults.push(`"${{words}}" overflows`);
        }}
    }}
    const labels = texts.filter(({{ element }}) => element.matches('.chart text:not(.badge *)'));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    labels.forEach((one, index) => labels.slice(0, index).forEach(other => {{
        if (meet(one.box, other.box)) faults.push(`"${{one.words}}" covers "${{other.words}}"`);
    }}));
    return faults;
}}"""
IDS_IN = "html => [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll('[id]')].map(it => it.id)"
# Markup with one fault each, and what must be said of it.
FAULTY = {
    "<p style='font-size: 6px'>tiny</p>": '"tiny" is 6.0 pixels high',
    "<figure><svg viewBox='0 0 400 40' width=100><text y=20>shrunk</text></svg></figure>": '"shrunk" is 4.0 pixels',
    "<pre style='width: 3em; overflow: hidden'>a long command</pre>": '"a long command" is cut off',
    "<p style='width: 2em'>unbreakable</p>": '"unbreakable" overflows',
    "<figure class=chart><svg><text y=20>one</text><text y=20>two</text></svg></figure>": '"two" covers "one"',
    "<a href=gone.html>gone</a>": "gone.html is dead",
    "<a href=#nowhere>nowhere</a>": "#nowhere is dead",
    "<i id=twice></i><i id=twice></i>": "the id twice is used again",
    "<a href=faulty.html download=faulty.html hidden>hidden</a>": "faulty.html is not downloaded",
    "<a href=data:,other download=faulty.html>other</a>": "faulty.html is not the file beside the page",
}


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
        self.file, self.device = file.resolve(), device
        self.faults: list[str] = []
        self.page: Page = browser.new_page(
            viewport={"width": device.width, "height": device.height}, color_scheme=device.scheme, offline=True
        )
        self.page.on("console", lambda line: self.expect(line.type != "error", line.text))
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("request", self.check_request)
        # Time passes only when a check says so.
        self.page.clock.install(time=0)
        self.page.clock.pause_at(1)
        self.open()

    def open(self) -> None:
        """Load the page afresh, with all that is folded away unfolded."""
        self.page.goto("about:blank")
        self.page.goto(self.file.as_uri())
        self.page.evaluate("document.querySelectorAll('details').forEach(it => { it.name = ''; it.open = true; })")

    def expect(self, holds: bool, fault: str) -> None:
        """Record `fault` unless the expectation holds."""
        if not holds:
            self.faults.append(fault)

    def check_request(self, request: Request) -> None:
        """Allow nothing to be loaded but the page itself."""
        self.expect(request.is_navigation_request(), f"it loads {request.url[:80]}")

    def check_layout(self) -> None:
        """Check the width, the colour scheme, and that nothing is cut off."""
        width = self.page.evaluate("document.documentElement.scrollWidth")
        self.expect(width <= self.device.width, f"it is {width} pixels wide")
        dark = self.device.scheme == "dark"
        self.expect(self.page.evaluate(IS_DARK) == dark, "it ignores the colour scheme")
        self.faults += self.page.evaluate(OVERFLOWS)[:10]

    def check_legibility(self) -> None:
        """Measure all text. A figure's may be small until the figure, or the `.enlarge` in it, is tapped."""
        self.faults += self.page.locator("body").evaluate(SMALL_TEXTS, LEAST_TEXT_PIXELS)[:10]
        for figure in self.page.locator("figure").all():
            if figure.evaluate(SMALL_TEXTS, LEAST_TEXT_PIXELS):
                switch = figure.locator(".enlarge:visible")
                (switch if switch.count() else figure).click()
                self.faults += figure.evaluate(SMALL_TEXTS, LEAST_TEXT_PIXELS)[:1]
                width = self.page.evaluate("document.documentElement.scrollWidth")
                self.expect(width <= self.device.width, f"with a figure enlarged it is {width} pixels wide")

    def check_links(self) -> None:
        """See that each link to a file or a place in one leads somewhere."""
        ids = self.page.evaluate("[...document.querySelectorAll('[id]')].map(it => it.id)")
        self.faults += [f"the id {name} is used again" for name in set(ids) if ids.count(name) > 1]
        links = "[...document.querySelectorAll('a[href]:not([download])')].map(it => it.href)"
        for link in map(urlsplit, set(self.page.evaluate(links))):
            file = Path(url2pathname(link.path))
            leads_on = link.scheme != "file" or file.is_file()
            if leads_on and link.scheme == "file" and link.fragment:
                places = ids if file == self.file else self.page.evaluate(IDS_IN, file.read_text("utf-8"))
                leads_on = unquote(link.fragment) in places
            self.expect(leads_on, f"the link to {link.geturl()} is dead")

    def check_downloads(self) -> None:
        """Download each file that is offered, and compare it with the one of that name beside the page."""
        for index, name in enumerate(self.downloads()):
            try:
                with self.page.expect_download(timeout=5000) as waiting:
                    self.page.locator("a[download]").nth(index).click(timeout=5000)
            except WaitError:
                self.faults.append(f"{name} is not downloaded")
                self.open()
                continue
            beside = self.file.with_name(waiting.value.suggested_filename)
            same = beside.is_file() and beside.read_bytes() == waiting.value.path().read_bytes()
            self.expect(same, f"{name} is not the file beside the page")

    def downloads(self) -> list[str]:
        """Name the files that are offered."""
        links = self.page.locator("a[download]").all()
        return [link.get_attribute("download") or unquote(link.get_attribute("href") or "")[:80] for link in links]

    def copied_lines(self) -> list[str]:
        """Press each Copy button, and return what then comes out of the clipboard."""
        lines = []
        for row in self.page.locator(".copy").all():
            row.locator("button").click()
            expect(row.locator("button")).to_have_text("Copied")
            self.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
            self.page.keyboard.press("ControlOrMeta+V")
            lines.append(self.page.input_value("textarea"))
            self.page.locator("textarea").evaluate("field => field.remove()")
            self.expect(lines[-1] == row.locator("code").text_content(), f"Copy gives {lines[-1]!r}")
        return lines


@dataclass
class Checker:
    """Visits pages, and collects their faults."""

    browser: Browser
    screenshots: Path | None

    def check(self, file: Path, use: Callable[[Visit], None] = lambda _: None) -> list[str]:
        """Return a page's faults on every device. `use` adds the checks of its own kind, on the page as it loads."""
        most = MOST_BYTES + BOARD_BYTES * file.read_text("utf-8").count('class="directions"')
        faults = [f"{file}: it has {file.stat().st_size} bytes"] * (file.stat().st_size >= most)
        for device in DEVICES:
            visit = Visit(self.browser, file, device)
            if self.screenshots:
                visit.page.screenshot(path=self.screenshots / f"{file.stem}-{device.name}.png", full_page=True)
            visit.check_layout()
            visit.check_legibility()
            visit.check_links()
            visit.check_downloads()
            visit.open()
            use(visit)
            visit.page.close()
            faults += [f"{file} on a {device.name}: {fault}" for fault in visit.faults]
        return faults


def check_samples(checker: Checker, _wreck: Path, folder: Path) -> list[str]:
    """Check the checks, on a page that has each fault."""
    page = folder / "faulty.html"
    page.write_text("<!DOCTYPE html>" + "".join(FAULTY))
    found = "\n".join(Checker(checker.browser, None).check(page))
    return [f"the checks miss that {fault}" for fault in FAULTY.values() if fault not in found]
