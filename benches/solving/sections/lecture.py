"""The lecture's five models, where starting the process is most of the work."""

from solving import report
from solving.measure.bench import Bench
from solving.measure.process import execute
from solving.report import Table

MODELS = ("rooks", "bishops", "queens", "kings", "knights")


def lecture(bench: Bench) -> Table:
    """The lecture's five 8x8 models, against CBC's whole process on the exported file."""
    rows = []
    misses = []
    slow_grades = []
    for model in MODELS:
        path = bench.scratch / f"{model}.lp"
        export = execute([str(bench.program), "export", model, "-o", str(path)], bench.limit)
        if export.status != 0:
            bench.fault(f"export {model}: {export.errors.strip()}")
            misses.append(model)
            continue
        ours = bench.bezzel(f"{model}, n = 8: bezzel", ["solve", model])
        cbc = bench.cbc(f"{model}, n = 8", path)
        bench.compare(model, {"bezzel": ours, "CBC": cbc})
        grade = bench.bezzel(f"{model}, n = 8: grade", ["grade", model, str(path)])
        times = [report.seconds(cbc), report.seconds(ours), report.ratio(cbc, ours)]
        times += [report.seconds(grade), report.ratio(cbc, grade)]
        if not (grade.proven and grade.seconds < 1):
            slow_grades.append(model)
        rows.append([model, report.optimum(ours, cbc), *times])
        if not (ours.proven and ours.seconds < cbc.seconds):
            misses.append(model)
    verdict = report.no_misses("Each whole process faster than CBC's", misses, len(MODELS))
    grading = report.no_misses("Each export graded within 1 s", slow_grades, len(MODELS))
    columns = ["model", "optimum", "CBC", "bezzel", "ratio", "grade", "its ratio"]
    return Table("The lecture's models", columns, rows, [verdict, grading])
