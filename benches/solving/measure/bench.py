"""Times bezzel and its peers, and collects the faults that fail the run."""

import json
import pickle
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from solving.measure.journal import Journal
from solving.measure.process import Finished
from solving.measure.run import Job, Run, contradictions
from solving.peers.program import Program

PEERS = {"CP-SAT": "cp_sat", "HiGHS": "highs", "SCIP": "scip", "MiniZinc": "minizinc"}
"""Each peer's module in `solving.peers`."""

STOPPED_EARLY = 3
"""bezzel's exit status at its time limit."""


def digest(path: Path) -> str:
    """A short fingerprint of a file."""
    return sha256(path.read_bytes()).hexdigest()[:16]


def read_bezzel(finished: Finished) -> Run:
    """The JSON of `solve`, `separate`, `count` or `check`, or the nothing of `export -o`."""
    result = json.loads(
        finished.output or "{}",
        object_hook=lambda fields: {key: fields[key] for key in fields if key != "placement"},
    )
    value = int(result["count"]) if "count" in result else result.get("value")
    return Run(finished.seconds, finished.status == 0, value, result=result)


def read_peer(finished: Finished) -> Run:
    """The last line of `solving.peers`."""
    return Run(**json.loads(finished.output.splitlines()[-1]))


def read_cbc(finished: Finished) -> Run:
    """CBC's log."""
    value = re.search(r"^Objective value:\s+(\S+)", finished.output, re.MULTILINE)
    proven = "Result - Optimal solution found" in finished.output
    return Run(finished.seconds, proven, round(float(value[1])) if value else None)


@dataclass
class Bench:
    """The settings and the state of one run of the benchmark."""

    program: Path
    against: Path | None
    """Another build of bezzel."""
    journal: Journal
    models: Path
    """Where the model files that are not bundled are written, and stay."""
    scratch: Path
    limit: float
    minizinc_limit: float
    every_peer: bool
    quick: bool
    only: str
    faults: list[str] = field(default_factory=list)

    @cached_property
    def build(self) -> str:
        """Tells one build of bezzel from another."""
        return digest(self.program)

    def wants(self, title: str) -> bool:
        """Whether `--only` lets this instance through."""
        return re.search(self.only, title) is not None

    def fault(self, message: str) -> None:
        """Notes a wrong answer or a crash. The run goes on, and fails at its end."""
        print(f"FAULT {message}", file=sys.stderr)
        self.faults.append(message)

    def compare(self, title: str, runs: Mapping[str, Run], *, maximize: bool = True) -> None:
        """Notes a fault wherever the runs contradict each other."""
        for contradiction in contradictions(runs, maximize=maximize):
            self.fault(f"{title}: {contradiction}")

    def measure(self, label: str, subject: str, job: Job) -> Run:
        """Times a job, unless the results file has it. `subject` fingerprints what it reads."""
        key = f"{label} | {subject} | {job.limit:g}"
        run = self.journal.earlier.get(key)
        if run is None:
            run = job.measure()
            self.journal.add(key, label, run)
        outcome = "in" if run.proven else "and unproved after"
        value = "done" if run.value is None and run.proven else f"value {run.value}"
        print(f"  {label}: {value} {outcome} {run.seconds:.3g} s", file=sys.stderr)
        if run.error:
            self.fault(f"{label}: {run.error}")
        return run

    def bezzel(
        self, label: str, arguments: list[str], limit: float | None = None, *, once: bool = False
    ) -> Run:
        """Times bezzel as a whole process."""
        limit = self.limit if limit is None else limit
        command = [str(self.program), *arguments, "--time-limit", f"{limit:.6f}"]
        if "-o" not in arguments:
            command += ["--format", "json"]
        models = [digest(Path(word)) for word in arguments if word.endswith(".yaml")]
        job = Job(command, read_bezzel, limit, grace=2, statuses=(0, STOPPED_EARLY))
        job = replace(job, most_repeats=1) if once else job
        return self.measure(label, " ".join([self.build, *models]), job)

    def peer(self, title: str, peer: str, program: Program, limit: float) -> Run:
        """Times a peer's solver alone. The memory is its whole process's."""
        path = self.scratch / "program.pickle"
        path.write_bytes(pickle.dumps(program))
        command = [sys.executable, "-m", "solving.peers", PEERS[peer], str(path), str(limit)]
        job = Job(command, read_peer, limit, grace=30, most_repeats=3)
        subject = sha256(repr(program).encode()).hexdigest()[:16]
        return self.measure(f"{title}: {peer}", subject, job)

    def cbc(self, title: str, path: Path) -> Run:
        """Times CBC as a whole process."""
        job = Job(["cbc", str(path), "solve"], read_cbc, self.limit, grace=0)
        return self.measure(f"{title}: CBC", digest(path), job)
