"""Results as Markdown."""

from dataclasses import dataclass

from solving.measure.run import Run


@dataclass(frozen=True)
class Verdict:
    """A target, whether it is met, and the figure that decides it."""

    target: str
    met: bool
    evidence: str

    def __str__(self) -> str:
        """One line of a list."""
        return f"- {self.target}: **{'met' if self.met else 'missed'}** ({self.evidence})."


@dataclass(frozen=True)
class Table:
    """A section's results."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    verdicts: list[Verdict]

    def __str__(self) -> str:
        """The heading, the table and the verdicts."""
        rule = ["---", *["---:"] * (len(self.columns) - 1)]
        table = ["| " + " | ".join(row) + " |" for row in [self.columns, rule, *self.rows]]
        return "\n".join([f"### {self.title}", "", *table, "", *map(str, self.verdicts), ""])


def no_misses(target: str, misses: list[str], total: int) -> Verdict:
    """The verdict on a target that each of `total` cases must meet."""
    evidence = f"{total - len(misses)} of {total}"
    return Verdict(
        target, not misses, f"{evidence}; not {'; '.join(misses)}" if misses else evidence
    )


def figure(number: float) -> str:
    """Two significant digits, or all the whole ones."""
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def seconds(run: Run) -> str:
    """The time to a proof, or the time in which there was none."""
    if run.error:
        return "failed"
    return figure(run.seconds) if run.proven else f"> {figure(run.seconds)}"


def megabytes(run: Run) -> str:
    """The peak memory, if it is known."""
    return "" if run.megabytes is None else figure(run.megabytes)


def optimum(*runs: Run) -> str:
    """The value that one of the runs proved."""
    proof = next((run for run in runs if run.proven), None)
    if proof is None:
        return "open"
    return "infeasible" if proof.value is None else str(proof.value)


def ratio(slow: Run, fast: Run) -> str:
    """How many times faster `fast` is, marked as a bound where just one run has a proof."""
    mark = "" if slow.proven == fast.proven else "> " if fast.proven else "< "
    return mark + figure(slow.seconds / fast.seconds)
