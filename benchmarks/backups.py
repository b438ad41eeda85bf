"""Times `backup` and `restore` of many copies of the demo, and reads their peak memory.

Usage: python benchmarks/backups.py [COPIES]
"""

import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def fill(copies):
    import django

    django.setup()
    from django.core.management import call_command

    from clubsite.archives.loading import load_league, vetted
    from clubsite.archives.reading import Archive
    from clubsite.archives.writing import write_league
    from league.models import League
    from pitboard import demo

    call_command("migrate", verbosity=0)
    demo.load_once()
    write_league(file := io.BytesIO(), League.objects.get())
    with vetted(Archive(file)) as archive:
        for _ in range(copies - 1):
            load_league(archive=archive, actor=demo.ACTOR, as_copy=True)


def measure(command, file, folder):
    began, own = time.perf_counter(), os.environ | {"PITBOARD_DATA": str(folder)}
    process = subprocess.Popen([sys.executable, ROOT / "manage.py", command, file], env=own)
    _pid, status, used = os.wait4(process.pid, 0)
    assert status == 0
    seconds, processor = time.perf_counter() - began, used.ru_utime + used.ru_stime
    print(f"{command}: {seconds:.1f} s, {processor:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MiB")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, copies = Path(name), sys.argv[1] if sys.argv[1:] else "100"
        os.environ.update(DJANGO_SETTINGS_MODULE="pitboard.settings", DATABASE_URL="", REDIS_URL="")
        # In another process, since a child's peak memory starts from its parent's.
        filling = [
            sys.executable,
            "-c",
            f"from benchmarks.backups import fill; fill({int(copies)})",
        ]
        subprocess.run(filling, cwd=ROOT, env=os.environ | {"PITBOARD_DATA": name}, check=True)
        measure("backup", file := folder / "site.pitboard", folder)
        measure("restore", file, folder / "new")
        print(f"The file takes {file.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
