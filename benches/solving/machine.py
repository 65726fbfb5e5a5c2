"""What the figures were measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from solving.measure.process import execute


def processor() -> str:
    """The processor's name, as far as the system tells it."""
    info = Path("/proc/cpuinfo")
    text = info.read_text(encoding="utf-8") if info.exists() else ""
    name = re.search(r"model name\s*: (.*)", text)
    return name[1] if name else platform.machine()


def program_version(*command: str) -> str:
    """The first version number that the command prints."""
    number = re.search(r"\d+(\.\d+)+", execute(list(command), timeout=30).output)
    return number[0] if number else "of unknown version"


def describe(program: Path) -> str:
    """The hardware and the versions, as a sentence."""
    versions = [
        f"bezzel {program_version(str(program), '--version')}",
        *(f"{package} {version(package)}" for package in ("ortools", "highspy", "PySCIPOpt")),
        f"MiniZinc {program_version('minizinc', '--version')} with Gecode",
        f"CBC {program_version('cbc', '-quit')}",
    ]
    return f"{processor()}, {os.cpu_count()} cores, {platform.system()}; {', '.join(versions)}."
