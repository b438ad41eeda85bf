"""Runs a function in a process that is short of memory and time.

The workbook reader is native code. When a file makes it ask for more memory than there is, it ends
its process, which must not be the server's.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from league import limits
from league.words import Refusal
from league.words import gettext_noop as _

T = TypeVar("T")
_OUT_OF_MEMORY = 3


def confined(function: Callable[..., T], *arguments: object) -> T:
    """Call a function in a limited process, and pass on its result or refusal. It has no Django."""
    try:
        child = subprocess.run(  # noqa: S603 - the command is ours, and the file goes by a pipe
            [sys.executable, "-P", "-S", "-m", __name__],
            input=pickle.dumps((function, arguments)),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "RUST_BACKTRACE": "0"},
            capture_output=True,
            timeout=limits.READING_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise _too_heavy() from None
    if child.returncode in (_OUT_OF_MEMORY, -signal.SIGABRT) or b"alloc" in child.stderr:
        raise _too_heavy()
    if child.returncode:
        raise ChildProcessError(child.stderr.decode(errors="replace"))
    outcome, message = pickle.loads(child.stdout)  # noqa: S301 - written by `_serve`
    if message:
        raise Refusal(message.code, message.template, **message.arguments)
    return cast(T, outcome)


def _too_heavy() -> Refusal:
    template = _(
        "reading the workbook takes more than the limit of %(memory)s MB or %(seconds)s seconds. "
        "Save the results as CSV."
    )
    memory = limits.READING_BYTES // 1_000_000
    return Refusal("too_heavy", template, memory=memory, seconds=limits.READING_SECONDS)


def _serve() -> None:
    # Only Linux holds a process to this. Elsewhere the time is the one limit.
    with suppress(ImportError, ValueError, OSError):
        import resource  # noqa: PLC0415 - Windows has none

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (limits.READING_BYTES,) * 2)
    try:
        function, arguments = pickle.load(sys.stdin.buffer)  # noqa: S301 - written by `confined`
        pickle.dump((function(*arguments), None), sys.stdout.buffer)
    except Refusal as refusal:
        pickle.dump((None, refusal.message), sys.stdout.buffer)
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)


if __name__ == "__main__":
    _serve()
