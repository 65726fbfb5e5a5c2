"""Runs one process, for its wall time and peak memory."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Event, Timer
from time import perf_counter


@dataclass(frozen=True)
class Finished:
    """A process that has ended."""

    status: int | None
    """None if it had to be killed."""
    output: str
    errors: str
    seconds: float
    megabytes: float | None = None


def execute(command: list[str], timeout: float) -> Finished:
    """Runs the command. It and its children are killed after `timeout` seconds, or on Ctrl-C."""
    killed = Event()

    def kill() -> None:
        killed.set()
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    # A timer, because waiting with a timeout polls, which would blur runs of a few milliseconds.
    timer = Timer(timeout, kill)
    start = perf_counter()
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as process:
        try:
            timer.start()
            output, errors = process.communicate()
            seconds = perf_counter() - start
        except BaseException:
            kill()
            raise
        finally:
            timer.cancel()
    return Finished(None if killed.is_set() else process.returncode, output, errors, seconds)


def execute_with_memory(command: list[str], timeout: float) -> Finished:
    """Runs the command under GNU time. A direct child's peak would include this program's own."""
    with NamedTemporaryFile() as report:
        time = shutil.which("gtime") or "time"
        finished = execute([time, "-q", "-f", "%M", "-o", report.name, *command], timeout)
        kibibytes = Path(report.name).read_text(encoding="utf-8").strip()
    megabytes = int(kibibytes) * 1024 / 1e6 if kibibytes else None
    return Finished(finished.status, finished.output, finished.errors, finished.seconds, megabytes)
