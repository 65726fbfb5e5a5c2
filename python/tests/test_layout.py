"""The package's modules import each other in no circle, even for their types."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import bezzel


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            yield from [node.module] if node.module else (alias.name for alias in node.names)


def test_the_modules_have_an_order():
    graph = {path.stem: set(imports(path)) for path in Path(bezzel.__file__).parent.glob("*.py")}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("_bound") < order.index("_board") < order.index("_model")
