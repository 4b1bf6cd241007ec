"""Refuses to make a wheel, and so an install or an image, whose joined files are out of date."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FreshBundle(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        bundle = runpy.run_path(str(Path(self.root, "bundling", "bundle.py")))
        if version != "editable" and not bundle["is_fresh"]():
            raise SystemExit(bundle["STALE"])
