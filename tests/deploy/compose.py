"""The Compose file, as Compose itself reads it."""

import os
import shutil
import subprocess
from functools import cache

import pytest
import yaml

from tests.servers import ROOT

DEPLOY = ROOT / "deploy"
REQUIRED = {
    "SITE_DOMAIN": "league.example.org",
    "PITBOARD_SECRET_KEY": "0123456789abcdef" * 4,
    "POSTGRES_PASSWORD": "p@ss/word",
}


def needs(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"Not installed: {', '.join(missing)}")


@cache
def _compose():
    plugin = ["docker", "compose"]
    if shutil.which("docker"):
        asked = subprocess.run([*plugin, "version"], capture_output=True, check=False)
        if asked.returncode == 0:
            return plugin
    needs("docker-compose")
    return ["docker-compose"]


def config(variables, env_file=DEPLOY / "example.env"):
    return subprocess.run(
        [*_compose(), "--file", DEPLOY / "compose.yaml", "--env-file", env_file, "config"],
        env={name: os.environ.get(name, "") for name in ("HOME", "PATH")} | variables,
        capture_output=True,
        text=True,
        check=False,
    )


def services(variables=REQUIRED, **options):
    done = config(variables, **options)
    assert (done.returncode, done.stderr) == (0, "")
    # What it prints is a Compose file again, where $ is doubled.
    return yaml.safe_load(done.stdout.replace("$$", "$"))["services"]
