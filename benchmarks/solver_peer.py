"""Times Solvitaire (github.com/thecharlieblake/Solvitaire), a general patience solver, on Accordion deals."""

import json
import subprocess
import tempfile
from pathlib import Path

from app.engine.cards import Deck

TIME_LIMIT = 2  # Seconds. Far above its median, so cutting slow deals short leaves that as it is.


def peer_seconds(binary: Path, deck: Deck) -> float:
    """Its own figure for the search alone, as ours is."""
    with tempfile.TemporaryDirectory() as folder:
        deal = Path(folder, "deal.json")
        deal.write_text(json.dumps({"accordion": [card.replace("T", "10") for card in deck]}))
        options = ["--type", "accordion", "--classify", "--timeout", str(TIME_LIMIT * 1000)]
        printed = subprocess.run([binary.resolve(), *options, deal], capture_output=True, check=True).stdout
    _name, _verdict, milliseconds, *_ = printed.splitlines()[-1].split(b",")
    return int(milliseconds) / 1000
