"""Joins the scripts and the commonest style sheets into static/built/. Run it by `make assets`.

The result is committed, so that only a change to its sources needs Node.js.
"""

import hashlib
import shutil
import subprocess
import sys
from itertools import chain
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"
STALE = "static/built/ does not match its sources. Run `make assets`, which needs Node.js."

# No sheet is in two of these, so that a later page never fetches what an earlier one had.
_SHEETS = {
    "site.css": ["site/base.css", "site/frame.css", "play/cards.css"],
    "table.css": ["table/table.css", "table/playable.css", "demo/demo.css"],
}
_ESBUILD = [
    "esbuild@0.28.2",
    "--bundle",
    "--minify",
    "--format=esm",
    "--target=safari16.4,chrome120,firefox128",
    "--log-level=warning",
    "--banner:js=/* Made by `make assets`. Includes htmx: see ../vendor/htmx/LICENSE. */",
    "--banner:css=/* Made by `make assets`. */",
    "--external:./art/*",
    "--external:./vendor/popover/*",  # Only old browsers fetch it.
]

# A module runs only if the page names it with `run_module()`, or if one that runs imports it.
_RUN_THOSE_NAMED = """
for (const { dataset } of document.querySelectorAll("template[data-module]")) modules[dataset.module]();
"""


def is_fresh(static: Path = STATIC) -> bool:
    record = static / "built" / "digest.txt"
    return record.exists() and record.read_text() == _digest(static)


def build(npx: str) -> None:
    own = [name for name in _names(STATIC, "*.js") if not name.startswith(("built/", "vendor/"))]
    modules = ", ".join(f'"{name}": () => import("./{name}")' for name in own)
    entries = {"site.js": f"const modules = {{ {modules} }};{_RUN_THOSE_NAMED}"}
    entries |= {name: "".join(f'@import "./{part}";' for part in parts) for name, parts in _SHEETS.items()}
    for name, entry in entries.items():
        command = [npx, "--yes", *_ESBUILD, f"--loader={name.split('.')[-1]}", f"--outfile=built/{name}"]
        subprocess.run(command, input=entry, text=True, cwd=STATIC, check=True)
    (STATIC / "built" / "digest.txt").write_text(_digest(STATIC))


def _names(static: Path, pattern: str) -> list[str]:
    return sorted(path.relative_to(static).as_posix() for path in static.rglob(pattern))


def _digest(static: Path) -> str:
    """Covers the result too, which a merge can spoil. It reads text, since Git may change line ends."""
    names = [*_names(static, "*.js"), *chain(*_SHEETS.values()), *_names(static, "built/*.css")]
    texts = [path.read_text("utf-8") for path in (Path(__file__), *(static / name for name in names))]
    return hashlib.sha256("\0".join(names + texts).encode()).hexdigest() + "\n"


if __name__ == "__main__" and not is_fresh():
    build(shutil.which("npx") or sys.exit(STALE))
