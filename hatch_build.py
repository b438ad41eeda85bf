"""Compiles the translations while Pitboard is built, so that nobody needs GNU gettext."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Translations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compiling = runpy.run_path(str(Path(self.root, "pitboard/catalogues/compiling.py")))
        for source in compiling["sources"]().values():
            compiling["compile_catalogue"](source)
        if version == "editable":
            # A checkout compiles again as it starts, whenever a catalogue has changed.
            build_data["dependencies"].append("babel")
