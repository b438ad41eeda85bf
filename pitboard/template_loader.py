"""Loads templates without their indentation, which would be a third of a page's size."""

import re
from pathlib import Path

from django.template import Origin
from django.template.loaders import app_directories

_ROOT = Path(__file__).parent.parent
_OURS = (_ROOT / "clubsite", _ROOT / "pitboard")


class Loader(app_directories.Loader):
    def get_contents(self, origin: Origin) -> str:
        text: str = super().get_contents(origin)
        # A library's template may have a phrase whose translation is filed with its indentation.
        is_ours = any(map(Path(origin.name).is_relative_to, _OURS))
        return re.sub(r"\n +", " ", text) if is_ours and not self.engine.debug else text
