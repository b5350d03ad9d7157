"""What `check_report.py` does with the pages that teach routes: a book, a run's page and a comparison."""

import subprocess
from pathlib import Path

from page_visit import Checker, Visit

LEVELS = ["level01", "third-time-lucky", "level01", "level01", "level01"]
# Numbers and ranges such as 4-6, each spelt out.
NUMBERS = """(part, selector) => [...part.querySelectorAll(selector)].flatMap(({ textContent }) => {
    const [first, last = first] = textContent.trim().split('\\u2013').map(Number);
    return first ? Array.from({ length: last - first + 1 }, (_, index) => first + index) : [];
}).sort((one, other) => one - other)"""
WIDTHS = "[...document.querySelectorAll('table, .directions')].map(it => it.getBoundingClientRect().width)"
# A4 less its margins, in CSS pixels.
PAPER = (700, 1040)
HEIGHTS = "[...document.querySelectorAll('.directions')].map(it => it.getBoundingClientRect().height)"


def teaches(file: Path) -> bool:
    """Say whether a page is one of these."""
    return 'class="directions"' in file.read_text("utf-8")


def use(visit: Visit) -> None:
    """Hold each board's numbers against its words, enlarge a board, and lay the page out for paper."""
    page = visit.page
    for part in page.locator(".directions:has(.board)").all():
        drawn, told = (part.evaluate(NUMBERS, selector) for selector in (".board .badge", "li b"))
        visit.expect(drawn == told, f"a board has the numbers {drawn}, and its words {told}")
    widths = page.evaluate(WIDTHS)
    for switch in page.locator(".enlarge:visible").all()[:1]:
        switch.click()
        visit.expect(page.evaluate(WIDTHS) == widths, "enlarging a board changes the page's widths")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": PAPER[0], "height": PAPER[1]})
    visit.expect(page.evaluate("document.documentElement.scrollWidth") <= PAPER[0], "it is wider than paper")
    visit.expect(max(page.evaluate(HEIGHTS)) <= PAPER[1], "a board and its words do not fit on one sheet")


def check_samples(checker: Checker, wreck: Path, folder: Path) -> list[str]:
    """Make each of the pages in `folder`, and check it."""
    commands = [
        ["book", *LEVELS],
        ["run", *LEVELS, "--effort", "0", "--no-fceux"],
        ["solve", "level01", "--no-fceux"],
        ["compare", *(f"wreck-out/{name}.fm2" for name in ("level01-nearest", "level01-best", "run")), "--report"],
    ]
    for command in commands:
        effort = ["--effort", "0.1"] if command[0] == "compare" else []
        subprocess.run([wreck, *command, *effort], cwd=folder, capture_output=True, check=True)

    def use_run(visit: Visit) -> None:
        visit.expect(visit.downloads() == ["run.fm2", "run.bk2", "run.lss", "run.nes"], "a file is not offered")
        use(visit)

    def use_comparison(visit: Visit) -> None:
        headings = visit.page.locator("h2").all_inner_texts()
        visit.expect(headings[0] == "Practise first" and visit.page.locator("#practise li").count() == 3, "no drills")
        visit.expect(visit.page.locator("[data-loss=order]").first.is_visible(), "no loss of the order is marked")
        use(visit)

    uses = {"book.html": use, "run.html": use_run, "level01-nearest-compare.html": use_comparison}
    return [fault for name, own_use in uses.items() for fault in checker.check(folder / "wreck-out" / name, own_use)]
