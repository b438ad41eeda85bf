"""Pitboard as a user installs it, far from the checkout."""

import re
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest

from tests.servers import ROOT, environment, serving

pytestmark = pytest.mark.wheel


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_demo_with_its_styles_and_languages(tmp_path, source):
    env, programs = environment(tmp_path / "data"), tmp_path / "venv" / "bin"

    def run(*command):
        subprocess.run(list(map(str, command)), env=env, cwd=tmp_path, check=True)

    run(sys.executable, "-m", "venv", programs.parent)
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(programs / "pip", "wheel", "--quiet", "--no-deps", ROOT)
        (wanted,) = tmp_path.glob("pitboard-*.whl")
    run(
        programs / "pip",
        "install",
        "--quiet",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        wanted,
    )

    with serving(env, "--demo", program=[programs / "pitboard"], cwd=tmp_path) as site:
        for address, text in (
            ("/demo/season-2/", "Lucien Ferrat"),
            ("/api/v1/docs/", "API"),
            (site.link.removeprefix(site.address), "Welcome"),
        ):
            page = urlopen(site.address + address).read().decode()
            assert text in page
            files = re.findall(r'"(/static/[^"]+)"', page)
            assert {urlopen(site.address + path).status for path in files} == {200}
        for language, heading in (("fr", "Classement"), ("es", "Clasificación")):
            asked = Request(f"{site.address}/demo/season-2/", headers={"Accept-Language": language})
            assert f"<h1> {heading}" in urlopen(asked).read().decode()
        assert urlopen(f"{site.address}/demo/season-1/results.xlsx").read().startswith(b"PK")
