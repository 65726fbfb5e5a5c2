"""The command line of the benchmark."""

import argparse
import math
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from solving import machine
from solving.measure.bench import Bench
from solving.measure.journal import Journal
from solving.report import Table
from solving.sections import (
    ablations,
    builds,
    certificates,
    cliffs,
    duels,
    early,
    hard,
    large,
    lecture,
    notation,
    published,
    race,
    records,
    scaling,
    teamwork,
    theorems,
    wide,
)

TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or Path(__file__).parents[2] / "target")

Section = Callable[[Bench], Table | None]
TARGETS: dict[str, Section] = {
    "mixed": large.mixed,
    "thousand-queens": large.thousand_queens,
    "lecture": lecture.lecture,
    "separate": duels.separation,
    "slow": published.slow_optima,
    "first-answers": early.first_answers,
    "memory": early.memory,
    "threads": teamwork.two_threads,
    "formulations": duels.formulations,
    "scaling": scaling.scaling,
}
SECTIONS: dict[str, Section] = {
    "families": race.families,
    "variants": race.variants,
    "wide": wide.wide,
    "notation": notation.notation,
    "spelled-out": notation.spelled_out,
    "shading": notation.shading,
    "records": records.records,
    "hard": hard.hard,
    **TARGETS,
    "rectangles": hard.mixed_rectangles,
    "cliffs": cliffs.cliffs,
    "engines": teamwork.single_engines,
    "ablations": ablations.ablations,
    "slow-counts": published.slow_counts,
    "builds": builds.builds,
    "theorems": theorems.theorems,
    "proofs-papers": certificates.papers,
    "proofs-hard": certificates.hard,
    "proofs-cost": certificates.cost,
    "proofs-mixed": hard.certified_rectangles,
}


def positive(text: str) -> float:
    """A number of seconds."""
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def make_parser() -> argparse.ArgumentParser:
    """The flags, and the help."""
    sections = [f"  {name:<17}{section.__doc__}" for name, section in SECTIONS.items()]
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Times bezzel and other solvers to a proven optimum, and prints Markdown.",
        epilog="\n".join(
            [
                "sections:",
                *sections,
                f"  {'targets':<17}All from `mixed` to `scaling`.",
                "",
                "The exit status is 1 if answers disagree or a solver fails, but not for a missed",
                "target. Results, tables and generated models are kept in target/bench.",
            ]
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )

    def switch(flag: str, meaning: str) -> None:
        parser.add_argument(flag, action="store_true", help=meaning)

    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help="default: all up to scaling")
    add("--program", type=Path, default=TARGET / "release" / "bezzel", metavar="PATH")
    add("--against", type=Path, metavar="PATH", help="another build, for the section builds")
    switch("--quick", "a subset for tuning, against only the likeliest peer")
    switch("--every-peer", "give every run the whole limit, even once it cannot change a verdict")
    switch("--slow-counts", "also run the section slow-counts")
    add("--only", default="", metavar="REGEX", help="pick instances, slow cases and models by name")
    add("--limit", type=positive, metavar="SECONDS", help="default: 60, or 3 with --quick")
    add(
        "--minizinc-limit",
        type=positive,
        default=5.0,
        metavar="SECONDS",
        help="MiniZinc's limit without --every-peer; default: 5",
    )
    add(
        "--resume",
        type=Path,
        metavar="FILE",
        help="carry on with a results file; bezzel's times are kept only if its build is the same",
    )
    return parser


def parse_arguments() -> argparse.Namespace:
    """The arguments, checked, with `sections` spelled out."""
    parser = make_parser()
    arguments = parser.parse_intermixed_args()
    more = ["wide", "notation", "spelled-out", "shading"]
    default = [
        "families",
        "variants",
        *(["lecture"] if arguments.quick else [*more, "records", "hard", "targets"]),
    ]
    names = [*(arguments.sections or default), *["slow-counts"] * arguments.slow_counts]
    names = [part for name in names for part in (TARGETS if name == "targets" else [name])]
    arguments.sections = list(dict.fromkeys(names))
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]}: choose from targets, {', '.join(SECTIONS)}")
    if not (arguments.program.is_file() and os.access(arguments.program, os.X_OK)):
        parser.error(f"{arguments.program} is not a program: build it, or pass --program")
    if "builds" in names and not (arguments.against and os.access(arguments.against, os.X_OK)):
        parser.error("the section builds needs --against with the path of a program")
    if arguments.resume and not arguments.resume.is_file():
        parser.error(f"{arguments.resume} is not a results file")
    try:
        re.compile(arguments.only)
    except re.error as error:
        parser.error(f"--only is not a regular expression: {error}")
    return arguments


def run_sections(bench: Bench, names: list[str]) -> None:
    """Prints each table as it is finished, and keeps a copy beside the results file."""
    with bench.journal.path.with_suffix(".md").open("w", encoding="utf-8") as copy:

        def publish(text: object) -> None:
            for file in (sys.stdout, copy):
                print(text, file=file, flush=True)

        publish(machine.describe(bench.program))
        publish(f"Times are in seconds, with a limit of {bench.limit:g}.")
        publish("`> t` is a run that was stopped at t without a proof.\n")
        for name in names:
            start = time.monotonic()
            print(f"{name}:", file=sys.stderr)
            publish(SECTIONS[name](bench) or f"Nothing in `{name}` was picked.\n")
            print(f"{name} took {time.monotonic() - start:.0f} s", file=sys.stderr)
        for fault in bench.faults:
            publish(f"**Fault:** {fault}\n")


def main() -> int:
    """Runs the benchmark, and returns the exit status."""
    arguments = parse_arguments()
    results = arguments.resume or TARGET / "bench" / time.strftime("%Y-%m-%d-%H%M%S.jsonl")
    print(f"results go to {results}", file=sys.stderr)
    with TemporaryDirectory() as scratch:
        bench = Bench(
            program=arguments.program.resolve(),
            against=arguments.against and arguments.against.resolve(),
            journal=Journal(results),
            models=TARGET / "bench" / "models",
            scratch=Path(scratch),
            limit=arguments.limit or (3.0 if arguments.quick else 60.0),
            minizinc_limit=arguments.minizinc_limit,
            every_peer=arguments.every_peer,
            quick=arguments.quick,
            only=arguments.only,
        )
        try:
            run_sections(bench, arguments.sections)
        except KeyboardInterrupt:
            print(f"\ninterrupted: carry on with --resume {results}", file=sys.stderr)
            return 130
    return 1 if bench.faults else 0


if __name__ == "__main__":
    sys.exit(main())
