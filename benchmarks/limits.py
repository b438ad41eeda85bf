"""Gives `score` files that are past a limit, and fails unless each is refused cheaply.

Time is from start to exit. Memory is the peak of the command plus that of the workbook's reader,
which Linux never puts below that of the process that started it.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.league.sheets.bombs import BOMBS

SECONDS, MEGABYTES = 2, 300
# Linux gives these figures in kilobytes.
_MEASURED = """
import atexit, re, resource, runpy
def report():
    own = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
    print(int(own) + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
atexit.register(report)
runpy.run_path("manage.py", run_name="__main__")
"""


def refusal_of(path: Path) -> tuple[float, float, str]:
    start = time.perf_counter()
    command = [sys.executable, "-c", _MEASURED, "score", str(path)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 1 or "Traceback" in done.stderr:
        sys.exit(f"It was not refused cleanly:\n{done.stderr}")
    return time.perf_counter() - start, int(done.stdout) * 1024 / 1e6, done.stderr.strip()


def main() -> None:
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        for name, (_code, make) in BOMBS.items():
            path = Path(folder, f"results.{name.partition(',')[0]}")
            path.write_bytes(make())
            before = sum(os.times()[2:4])
            seconds, megabytes, said = refusal_of(path)
            busy = sum(os.times()[2:4]) - before
            print(f"{name:42} {seconds:5.2f} s ({busy:.2f} busy) {megabytes:4.0f} MB  {said[:90]}")
            if seconds >= SECONDS or megabytes >= MEGABYTES:
                missed.append(name)
    if missed:
        sys.exit(f"Past {SECONDS} s or {MEGABYTES} MB: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
