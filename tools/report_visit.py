"""What `check_report.py` does with the pages of `wreck solve --report`."""

import base64
import json
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from page_visit import Checker, Visit
from playwright.sync_api import expect

# What the board shows: where the player is, and which parts are hidden.
BOARD = """() => [document.getElementById('player').getAttribute('transform'),
    ...[...document.querySelectorAll('[data-from]')].map(part => getComputedStyle(part).display)
].join()"""
# How many pixels of the canvases differ from the screens in a frame of the race's GIF, where they are twice the size.
# The GIF's frame 0 is at 4 on the clock, and each is 3 after the one before.
PIXELS_UNLIKE_GIF = """async ([gif, frame]) => {
    const decoder = new ImageDecoder({ type: 'image/gif', data: Uint8Array.from(atob(gif), it => it.charCodeAt(0)) });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { image } = await decoder.decode({ frameIndex: frame ?? decoder.tracks.selectedTrack.frameCount - 1 });
    const canvases = [...document.querySelectorAll('#race canvas')];
    const copy = new OffscreenCanvas(256, 240).getContext('2d', { willReadFrequently: true });
    copy.imageSmoothingEnabled = false;
    const pixels = context => new Uint32Array(context.getImageData(0, 0, 256, 240).data.buffer);
    return canvases.map((canvas, index) => {
        copy.drawImage(image, 20 + 544 * index, canvases.length > 1 ? 104 : 78, 512, 480, 0, 0, 256, 240);
        const wanted = pixels(copy);
        return pixels(canvas.getContext('2d')).filter((pixel, at) => pixel !== wanted[at]).length;
    }).reduce((sum, count) => sum + count);
}"""
# A GIF of a race that is longer than this is sped up.
GIF_FRAMES = 3500
# The frames at which the leader that is named is not the one with fewer targets left, as the page shows them.
WRONG_LEADERS = """slider => Array.from({ length: Number(slider.max) }, (_, frame) => frame).filter(frame => {
    slider.value = frame;
    slider.dispatchEvent(new Event('input'));
    const [one, other] = [...document.querySelectorAll('.racer')].map(racer => {
        const standing = racer.querySelector('.standing').textContent;
        const left = standing.startsWith('Cleared') ? -1 : parseInt(standing);
        return { name: racer.querySelector('h3').textContent, left };
    });
    const ahead = one.left < other.left ? one : other.left < one.left ? other : null;
    const lead = document.getElementById('lead').textContent;
    return ahead && !new RegExp(`^${ahead.name} leads by [1-9][0-9]* frames?$`).test(lead);
})"""
# File names, titles and bottom rows: a race in which the lead changes hands, a bad file, a level with no route, and one
# on which nearest neighbour strands itself.
SAMPLES = {
    "a race's #1.ron": ("</script><b>Race & 'co'", ["O1__M_1___2O"]),
    "broken.ron": ("Broken", ["?"]),
    "caged.ron": ("A long name, " * 9, ["_._M_.______", "O.O_O.O_____", "O1O_O1O_____"]),
    "one way.ron": ("", ["O1____M.____", "_______1____"]),
}


def check_controls(visit: Visit, prefix: str, rate: float) -> None:
    """Play, pause and step with a slider's buttons and keys. It should pass `rate` positions a second."""
    page, slider, play = visit.page, visit.page.locator(f"#{prefix}slider"), visit.page.locator(f"#{prefix}play")
    last = int(slider.get_attribute("max") or 0)

    def expect_at(position: float, after: str, slack: float = 0, label: str = "Play") -> None:
        near = abs(int(slider.input_value()) - min(max(position, 0), last)) <= slack
        right = near and (position + slack >= last or play.inner_text() == label)
        visit.expect(right, f"after {after}, #{prefix}slider is at {slider.input_value()}: {play.inner_text()}")

    slider.fill(str(last))
    page.keyboard.press("ArrowLeft")
    expect_at(last - 1, "the left arrow on the slider")
    slider.fill("0")
    slider.blur()
    slider.evaluate("slider => slider.closest('section').scrollIntoView({ block: 'center' })")
    page.keyboard.press("Shift+ArrowRight")
    expect_at(10, "Shift and the right arrow")
    page.click(f"#{prefix}back")
    expect_at(min(10, last) - 1, "the back button")
    page.click(f"#{prefix}forward")
    expect_at(10, "the forward button")
    toggles: list[Callable[[], None]] = [play.click, lambda: page.keyboard.press(" ")]
    for how, toggle, speed in zip(("the button", "Space"), toggles, (1, 0.5), strict=True):
        page.select_option(f"#{prefix}speed", str(speed))
        slider.fill("0")
        toggle()
        page.clock.run_for(1000)
        expect_at(rate * speed, f"playing with {how}", slack=1 + rate / 30, label="Pause")
        if play.inner_text() == "Pause":
            reached = int(slider.input_value())
            toggle()
            page.clock.run_for(500)
            expect_at(reached, f"pausing with {how}")
    slider.fill(str(last - 1))
    play.click()
    page.clock.run_for(1000)
    visit.expect((slider.input_value(), play.inner_text()) == (str(last), "Play"), "play does not stop at the end")


def check_stepper(visit: Visit) -> None:
    """Step through the route with the slider and the splits."""
    page, slider = visit.page, visit.page.locator("#slider")
    last = int(slider.get_attribute("max") or 0)

    def expect_step(step: int, after: str) -> None:
        caption = page.inner_text("#caption")
        shown = caption.startswith(f"Step {step} of" if step else "Start")
        visit.expect(shown and slider.input_value() == str(step), f"after {after}: {caption}")

    start = page.evaluate(BOARD)
    slider.fill(str(last))
    expect_step(last, "moving the slider")
    visit.expect(page.evaluate(BOARD) != start, "the slider does not change the board")
    slider.fill("0")
    visit.expect(page.evaluate(BOARD) == start, "the board does not return to the start")
    for split in page.locator("#splits [data-step]").all()[:3]:
        split.click()
        expect_step(int(split.get_attribute("data-step") or 0), "choosing a split")
    check_controls(visit, "", rate=4.5)


def check_race(visit: Visit) -> None:
    """Compare the screens with the GIF beside the page, and the lead with the table of replays."""
    page, slider = visit.page, visit.page.locator("#race-slider")
    expect(page.locator("#race-clock")).to_contain_text("Frame 0 of")
    last = int(slider.get_attribute("max") or 0)
    visit.expect(page.locator("p:has(+ #race)", has_text=re.compile("running .")).count() == 1, "no cartridge")
    gif = visit.file.with_name(f"{visit.file.stem}-race.gif")
    # Backwards too, which starts from a picture that was kept.
    frames: list[int | None] = [None]
    if last < GIF_FRAMES and not page.locator("#race figure:not([data-stride='1'])").count():
        shortest = min(int(racer.get_attribute("data-frames") or 0) for racer in page.locator(".racer").all())
        frames += [frame for frame in (shortest // 4, 0, shortest // 6) if 4 + 3 * frame < shortest]
    for frame in frames if gif.exists() else []:
        slider.fill(str(last if frame is None else 4 + 3 * frame))
        unlike = page.evaluate(PIXELS_UNLIKE_GIF, [base64.b64encode(gif.read_bytes()).decode(), frame])
        visit.expect(unlike == 0, f"at frame {slider.input_value()}, {unlike} pixels differ from the GIF")
    if page.locator(".racer").count() == 2:
        check_lead(visit, last)
    check_controls(visit, "race-", rate=60.1)


def check_lead(visit: Visit, last: int) -> None:
    """See that the lead starts level, follows the targets and ends at the replays' difference, and click its chart."""
    page, names = visit.page, visit.page.locator(".racer h3").all_inner_texts()
    replays = page.locator("table", has_text="Replayed on")
    times = {name: replays.locator(f"th:text-is('{name}') + td").inner_text() for name in names}
    # A BK2 that does not take its FM2's frames is said to.
    for name in names:
        if own := re.search(f"{name} takes (\\d+) frames here", page.inner_text("p:has(+ #race)")):
            times[name] = own[1]
    if failed := [name for name in names if not times[name].isdigit()]:
        ending = f"{failed[0]} did not finish"
    else:
        (fast, winner), (slow, _) = sorted((int(time), name) for name, time in times.items())
        ending = f"{winner} wins by {slow - fast} frame" if fast < slow else "A tie"
    for frame, words in ((0, "Neither leads"), (last, ending)):
        page.fill("#race-slider", str(frame))
        visit.expect(page.inner_text("#lead").startswith(words), f"at {frame}: {page.inner_text('#lead')}")
    wrong = page.locator("#race-slider").evaluate(WRONG_LEADERS)
    visit.expect(not wrong, f"the leader has no fewer targets left in {len(wrong)} frames, such as {wrong[:1]}")
    for chart in page.locator("#lead-chart").all():
        chart.click()
        visit.expect(abs(int(page.input_value("#race-slider")) / last - 0.5) < 0.02, "the chart does not seek")


def check_named_tiles(visit: Visit) -> None:
    """See that the tiles in the reason for "no route", and no others, are marked where they can be seen."""
    named = re.findall(r"row (\d+), column (\d+)", visit.page.inner_text("h1 + p"))
    marks = [mark for mark in visit.page.locator("[data-named]").all() if mark.is_visible()]
    marked = {mark.get_attribute("data-named") for mark in marks}
    visit.expect(marked == {",".join(place) for place in named}, f"it names {named} and marks {marked}")


def links(visit: Visit, selector: str) -> list[Path]:
    """List the files that some links lead to."""
    links = visit.page.locator(selector).all()
    return [visit.file.with_name(unquote(link.get_attribute("href") or "")) for link in links]


def check_neighbours(visit: Visit, wanted: dict[str, Path | None]) -> None:
    """Follow the link of each relation, which must lead to its page, or be missing if there is none."""
    for relation, file in wanted.items():
        found = set(links(visit, f"nav [rel={relation}]"))
        visit.expect(found == ({file} if file else set()), f"its {relation} links are {found}")
        if file and found:
            visit.page.locator(f"nav [rel={relation}]").first.click()
            expect(visit.page.locator("footer")).to_contain_text("wreck")
            visit.expect(unquote(visit.page.url).endswith(file.name), f"{relation} leads to {visit.page.url}")
            visit.open()


def check_stranding(visit: Visit) -> None:
    """See that the fatal step and the lost targets are marked where the words put them, and that there is a race."""
    for words in visit.page.locator("#stranding").all_inner_texts():
        places = [",".join(place) for place in re.findall(r"row (\d+), column (\d+)", words)]
        fatal, missed = (
            [mark.get_attribute(name) for mark in visit.page.locator(f"[{name}]:visible").all()]
            for name in ("data-fatal", "data-missed")
        )
        right = fatal == places[:1] and bool(missed) and (not fatal or set(missed) <= set(places[1:]))
        visit.expect(right, f"it names {places} and marks {fatal} and {missed}")
        racers = visit.page.locator(".racer h3").all_inner_texts()
        visit.expect(racers[:1] in ([], ["Backtracking greedy"]), f"the race is of {racers}")


def check_price_gaps(visit: Visit) -> None:
    """See that each route with a price and a replay has a table that leads from the one to the other."""

    def rows(heading: str) -> dict[str, list[str]]:
        found = visit.page.locator(f'table:has(thead th:has-text("{heading}")) tbody tr').all_inner_texts()
        return {name: cells for name, *cells in (row.split("\t") for row in found)}

    prices = rows("Tile model")
    for name, (replayed,) in rows("Replayed on").items():
        if replayed.isdigit() and name in prices and (price := prices[name][-1]).isdigit():
            *shares, total = [list(map(int, cells)) for cells in rows(f"{name}: why").values()] or [[]]
            adds_up = not shares or list(map(sum, zip(*shares, strict=True))) == total
            right = adds_up and total == [int(price), int(replayed), int(replayed) - int(price)]
            visit.expect(right, f"{name} has {price} and {replayed}, and {shares} to explain them")
            words = " ".join(visit.page.locator("#price-gap").all_inner_texts())
            visit.expect("route" not in name or (price in words and replayed in words), f"the top says {words!r}")


def check_files_offered(visit: Visit) -> None:
    """See that a page with a race offers each of its level's movies, and the splits."""
    made = re.compile(re.escape(visit.file.stem) + r"(\.lss|-(nearest|backtracking|best|tightened)\.(fm2|bk2))")
    missing = {file.name for file in visit.file.parent.iterdir() if made.fullmatch(file.name)} - set(visit.downloads())
    visit.expect(not missing, f"it does not offer {sorted(missing)}")


def check_with_listed(
    checker: Checker, file: Path, neighbours: dict[str, Path | None] | None = None
) -> tuple[list[str], list[str]]:
    """Return the faults of a page and of the reports that it lists, and the lines that they offer to copy."""
    lines: list[str] = []
    listed: list[Path] = []

    def use(visit: Visit) -> None:
        if visit.page.locator("#race").count():
            check_race(visit)
            check_files_offered(visit)
        if visit.page.locator("#slider").count():
            check_stepper(visit)
        if visit.page.locator("#comparison").count():
            routeless = visit.page.locator("#slider, .unclearable, .unknown, dd:text-is('0 frames')")
            visit.expect(routeless.count() > 0, "it has no slider")
            check_named_tiles(visit)
            check_stranding(visit)
            check_price_gaps(visit)
        lines[:], listed[:] = visit.copied_lines(), links(visit, "#levels a")
        check_neighbours(visit, neighbours or {})

    faults = checker.check(file, use)
    print(f"{file}: {'faulty' if faults else 'ok'}")
    for before, page, after in zip([None, *listed], listed, [*listed[1:], None], strict=False):
        more_faults, more_lines = check_with_listed(
            checker, page, {"index": file.resolve(), "prev": before, "next": after}
        )
        faults, lines = faults + more_faults, lines + more_lines
    return faults, lines


def check_samples(checker: Checker, wreck: Path, folder: Path) -> list[str]:
    """Make a set of reports in `folder` and check it. The commands that they offer are run in a shell."""
    for file, (name, rows) in SAMPLES.items():
        grid = ["............"] * (8 - len(rows)) + rows
        (folder / file).write_text(f"(name: {json.dumps(name)}, rules: Full, rows: {json.dumps(grid)})")
    solve: list[str | Path] = [wreck, "solve", *SAMPLES, "--rules", "classic", "--report"]
    subprocess.run(solve, cwd=folder, capture_output=True, check=False)
    faults, lines = check_with_listed(checker, folder / "wreck-out" / "index.html")
    alone: list[str | Path] = [wreck, "solve", "one way.ron", "--steps", "LLLLLSRRRRRRS", "--report", "--out", "own"]
    subprocess.run(alone, cwd=folder, capture_output=True, check=True)
    faults += check_with_listed(checker, folder / "own" / "one way.html")[0]
    pages = "".join(page.read_text() for page in folder.glob("*/*.html"))
    faults += [
        f"no sample has {part}"
        for part in ('id="lead-chart"', "data-named", "data-fatal", 'class="chart"', "price-gap", "The replay")
        if part not in pages
    ]
    commands = [line.removeprefix("wreck") for line in lines if line.startswith("wreck ")]
    faults += [f"the samples offer {len(commands)} commands"] * (len(commands) != 4)
    for command in commands:
        run = subprocess.run(
            ["sh", "-c", f'"$0" {command} --json', wreck], cwd=folder, capture_output=True, check=False
        )
        if run.returncode or json.loads(run.stdout)["rules"] != "classic":
            faults.append(f"wreck{command}: {(run.stderr or run.stdout).decode()}")
    return faults
