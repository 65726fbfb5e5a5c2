"""The ILP that `bezzel export` writes, as a program for a peer."""

import re
from collections import defaultdict
from itertools import count

from solving.peers.program import Program, Row

TERM = re.compile(r"([+-]?)\s*(\d*)\s*([A-Za-z]\w*)")


def read_lp(text: str, *, counts: bool) -> Program:
    """An LP file with whole factors and no constant. A factor repeats its variable."""
    parts = re.search(
        r"^(M\w+)$(.*)^Subject To$(.*)^Binaries$(.*)^End", text, re.MULTILINE | re.DOTALL
    )
    if parts is None:
        raise ValueError(text[:80])
    index: dict[str, int] = defaultdict(count().__next__)

    def terms(expression: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        sides: dict[bool, list[int]] = {False: [], True: []}
        for sign, factor, name in TERM.findall(expression):
            sides[sign == "-"] += [index[name]] * int(factor or 1)
        return tuple(sides[False]), tuple(sides[True])

    program = Program(parts[1] == "Maximize", [0] * len(terms(parts[4])[0]), counts=counts)
    for sign, variables in zip((1, -1), terms(parts[2].partition(":")[2]), strict=True):
        for variable in variables:
            program.objective[variable] += sign
    for left, sense, limit in re.findall(r":([^<>=]*)([<>]?=) (-?\d+)", parts[3]):
        program.rows.append(Row(*terms(left), sense, int(limit)))
    return program
