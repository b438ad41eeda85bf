import re

from tests.servers import ROOT

TEXT = (ROOT / "docs" / "website.md").read_text("utf-8")
SERVER = "https://pitboard.example.org"


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", TEXT, re.DOTALL)
