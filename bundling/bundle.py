"""Joins the scripts, and the style sheets that every page has, into static/built/. Run it by `make assets`.

The result is committed, so that running and installing need only Python. Only a change to its sources needs Node.js.
"""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"
STALE = "static/built/ does not match its sources. Run `make assets`, which needs Node.js."

_SHEETS = ["site/base.css", "site/frame.css", "play/cards.css"]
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
for (const { dataset } of document.querySelectorAll("script[data-module]")) modules[dataset.module]();
"""


def is_fresh(static: Path = STATIC) -> bool:
    record = static / "built" / "digest.txt"
    return record.exists() and record.read_text() == _digest(static)


def build(npx: str) -> None:
    own = [name for name in _names(STATIC, "*.js") if not name.startswith(("built/", "vendor/"))]
    modules = ", ".join(f'"{name}": () => import("./{name}")' for name in own)
    entries = {
        "js": f"const modules = {{ {modules} }};{_RUN_THOSE_NAMED}",
        "css": "".join(f'@import "./{name}";' for name in _SHEETS),
    }
    for kind, entry in entries.items():
        command = [npx, "--yes", *_ESBUILD, f"--loader={kind}", f"--outfile=built/site.{kind}"]
        subprocess.run(command, input=entry, text=True, cwd=STATIC, check=True)
    (STATIC / "built" / "digest.txt").write_text(_digest(STATIC))


def _names(static: Path, pattern: str) -> list[str]:
    return sorted(path.relative_to(static).as_posix() for path in static.rglob(pattern))


def _digest(static: Path) -> str:
    """Covers the result too, which a merge can spoil. Files are read as text, since Git may change line ends."""
    names = [*_names(static, "*.js"), *_SHEETS, *_names(static, "built/*.css")]
    texts = [path.read_text("utf-8") for path in (Path(__file__), *(static / name for name in names))]
    return hashlib.sha256("\0".join(names + texts).encode()).hexdigest() + "\n"


if __name__ == "__main__" and not is_fresh():
    build(shutil.which("npx") or sys.exit(STALE))
