"""Builds the wheel, installs it far from the checkout, and plays there: python -m tests.installed [SOURCE]

SOURCE is anything else that pip can install, such as git+file:///path/to/the/checkout.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from bundling.bundle import STALE
from tests.environments import new_environment, uv
from tests.servers import CHECKOUT, running_server


def install(folder: Path, source: str | None) -> Path:
    python = new_environment(folder / "venv")
    if source is None:
        uv("build", "--wheel", "--out-dir", folder)
        source = str(next(folder.glob("*.whl")))
    uv("pip", "install", "--python", python, source)
    return python.with_name("idle-year")


def refuse_stale_bundle(folder: Path) -> None:
    copy = shutil.copytree(CHECKOUT, folder / "stale", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    (copy / "static" / "site" / "main.js").write_text("// Changed")
    command = [sys.executable, "-m", "uv", "--system-certs", "build", "--wheel", copy]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode and STALE in built.stderr, built.stderr


def play(client: httpx.Client) -> None:
    for address in ("/", "/faq", "/how-to-play/accordion", "/play/accordion/1", "/play/five-piles/1"):
        page = client.get(address).raise_for_status().text
        for asset in re.findall(r'(?:src|href)="(/static/[^"#]+)', page):
            client.get(asset).raise_for_status()
    game = client.post("/api/v1/games", json={"rules": "five-piles", "winnable": True}).json()
    move = {"move": game["legal_moves"][0], "revision": 0}
    assert client.post(f"/api/v1/games/{game['id']}/moves", json=move).json()["revision"] == 1
    assert "Akkordeon" in client.get("/?lang=de").text


def main(source: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        refuse_stale_bundle(Path(folder))
        command = install(Path(folder), source)
        os.environ["NUMBA_CACHE_DIR"] = folder  # As on a new machine, the command compiles what it needs.
        subprocess.run(
            [command, "solve", "accordion", "1"], cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
        with (
            running_server(f"sqlite:///{folder}/site.db", installed=command) as server,
            httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
        ):
            play(client)
    print("The installed command serves the site.")


if __name__ == "__main__":
    main(*sys.argv[1:])
