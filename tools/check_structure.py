#!/usr/bin/env python3
"""Check the shape of src/ against docs/architecture.md. Prints each breach, and exits 1 if there is any.

- A folder uses only the folders below it.
- The modules of one folder do not import each other in a circle.
- Only host/ and cli/ touch files, the clock, threads or other programs.
- Random choices go through `host::Draw`, and so are the same in a browser.
- No two types that are seen outside their own file have the same name.

Tests are left out.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]
SOURCE = Path(__file__).resolve().parent.parent / "src"
# Each may use those before it.
LAYERS = "host anytime level rules graph solve movie console game play calibrate replay coach picture cover job cli"
SEAMS = re.compile(r"\b(std::(fs|thread|process|env)|Instant|SystemTime|rayon|tempfile)\b|\.(exists|is_dir|is_file)\(")
WORD_SIZED = re.compile(r"\.(usize|shuffle|choice)\(")
# Each subcommand has its own flags, and the library's two searches their own vocabularies.
SHARED_NAMES = {"Args", "Method", "Solution"}


def read_modules() -> dict[Module, str]:
    """The code of each module, without its comments and tests."""
    modules = {}
    for file in sorted(SOURCE.rglob("*.rs")):
        path = file.relative_to(SOURCE).with_suffix("").parts
        if not any(part.endswith("tests") for part in path):
            code = re.split(
                r"^#\[(?:test\]|cfg\(test\)\]\s*(?:pub\S* )?mod tests \{)", file.read_text("utf-8"), flags=re.MULTILINE
            )[0]
            modules[path[:-1] if path[-1] in ("mod", "lib") else path] = re.sub(r"//.*", "", code)
    return modules


def paths_in(code: str) -> Iterator[list[str]]:
    """Each path that the code names, with a list in braces spelt out."""
    for start, group, last in re.findall(r"\b((?:\w+::)+)(?:\{([^;]*)\};|(\w+))", code):
        for rest in re.findall(r"[\w:]+", group or last):
            yield (start + rest).split("::")


def resolve(modules: dict[Module, str], module: Module, path: list[str]) -> Module | None:
    """The module that defines what a path names, by way of any re-exports. None if it is not in this crate."""
    if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in modules:
        return None
    for part in path:
        if part in ("crate", "super", "self"):
            module = {"crate": (), "super": module[:-1], "self": module}[part]
        elif (*module, part) in modules:
            module = (*module, part)
        else:
            uses = " ".join(re.findall(r"^(?:pub\S* )?use [^;]*;", modules[module], flags=re.MULTILINE))
            source = next((used for used in paths_in(uses) if used[-1] == part and used != path), None)
            return (source and resolve(modules, module, source)) or module
    return module


def breaches(modules: dict[Module, str]) -> Iterator[str]:
    """Each breach in words."""
    layers = LAYERS.split()
    imports: defaultdict[Module, set[Module]] = defaultdict(set)
    homes = defaultdict(list)
    for module, code in modules.items():
        if not module or module == ("main",):
            continue
        name = "/".join(module)
        if module[0] not in ("host", "cli") and (seam := SEAMS.search(code)):
            yield f"{name} uses {seam[0]}, and not host/"
        if module != ("level", "random") and (draw := WORD_SIZED.search(code)):
            yield f"{name} uses {draw[0]}), and not host::Draw"
        for kind in re.findall(r"^pub\S* (?:struct|enum|type|trait) (\w+)", code, flags=re.MULTILINE):
            homes[kind].append(name)
        for used in {resolve(modules, module, path) for path in paths_in(code)}:
            if used and layers.index(used[0]) > layers.index(module[0]):
                yield f"{name} uses {'/'.join(used)}, which stands above it"
            parting = [
                depth for depth, (own, other) in enumerate(zip(module, used or (), strict=False)) if own != other
            ]
            if used and parting:
                imports[module[: parting[0] + 1]].add(used[: parting[0] + 1])
    yield from (
        f"{kind} is defined in {' and '.join(at)}" for kind, at in homes.items() if at[1:] and kind not in SHARED_NAMES
    )
    while True:
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            circle = error.args[1]
            yield "a circle: " + " <- ".join("/".join(module) for module in circle)
            imports[circle[1]].remove(circle[0])
        else:
            return


def main() -> int:
    """Check the source beside this script."""
    found = list(breaches(read_modules()))
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
