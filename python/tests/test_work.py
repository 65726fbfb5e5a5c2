"""Threads, interrupts, the way out, and work that is spread over processes."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest
from distributed import Client, LocalCluster

import bezzel

ENDLESS = 'bezzel.load("peaceable-queens", n=30)'
PRELUDE = "import bezzel, signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
"""A job in the background inherits an ignored SIGINT."""


def start(script):
    """In a process group of its own, as a notebook's kernel is."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-u", "-c", f"{PRELUDE}\n{script}"], start_new_session=True, **pipes
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def test_work_releases_the_gil_and_reports_progress():
    news, results = [], []
    model = bezzel.load("peaceable-queens", n=30)

    def note(progress):
        news.append(progress)
        if results:
            raise KeyboardInterrupt

    worker = threading.Thread(target=lambda: results.append(model.solve(progress=note)))
    worker.start()
    wait_until(lambda: news and news[-1].value)
    assert bezzel.load("queens").count().count == 92
    results.append("enough")
    worker.join()
    found = results[1]
    assert found.interrupted and found.value >= news[-1].value and "best" in str(news[-1])


def test_an_interrupt_keeps_the_best_board():
    process = start(
        f"found = {ENDLESS}.solve(progress=lambda news: news.value and print(news.value))\n"
        "print(found.status, found.interrupted, found.value == len(found.board) / 2)"
    )
    assert float(process.stdout.readline()) > 0
    os.killpg(process.pid, signal.SIGINT)
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, output.splitlines()[-1], errors) == (0, "feasible True True", "")


def test_an_interrupt_ends_highs_in_its_presolve():
    process = start('print(bezzel.load("mixed", n=30).solve(engine="highs").status)')
    (child,) = wait_until(psutil.Process(process.pid).children)
    wait_until(lambda: child.cpu_times().user > 1)
    os.killpg(process.pid, signal.SIGINT)
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (0, "")
    assert output in ("unknown\n", "feasible\n")
    wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.parametrize(
    "work",
    [
        f"{ENDLESS}.solve()",
        'bezzel.load("mixed", n=20).solve(engine="highs")',
        f'{ENDLESS}.solve(engine="safe")',
        f"{ENDLESS}.count()",
    ],
)
def test_the_interpreter_exits_cleanly_amid_work(work):
    process = start(
        "import threading, time\n"
        'boards = bezzel.load("rooks", n=16).boards()\n'
        "next(boards)\n"
        f"threading.Thread(target=lambda: {work}, daemon=True).start()\n"
        "time.sleep(1)"
    )
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 0)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_spreads_a_count_and_a_proof(method, tmp_path):
    queens, domination = bezzel.load("queens", n=10), bezzel.load("queen-domination")
    folders = [tmp_path / f"part-{index}" for index in (1, 2, 3)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        counts = pool.map(partial(queens.count_shard, of=4, threads=1), range(1, 5))
        calls = [
            pool.apply_async(domination.solve_shard, (index, 3), {"proof": folder})
            for index, folder in enumerate(folders, 1)
        ]
        proofs = [call.get() for call in calls]
    assert bezzel.merge(counts).count == 724
    with pytest.raises(bezzel.InputError, match="missing"):
        bezzel.merge(counts[1:])
    proofs[0].save(tmp_path / "first.json")
    merged = bezzel.merge([tmp_path / "first.json", *proofs[1:]])
    assert (merged.status, merged.value, domination.check(merged.board).valid) == (
        "optimal",
        5,
        True,
    )
    assert domination.verify(*folders)


def test_the_shards_of_a_sweep_merge_here_and_in_the_program(tmp_path):
    sweep, paths = (
        bezzel.load("queens").sweep(n=[4, 5, 6]),
        [tmp_path / "1.json", tmp_path / "2.json"],
    )
    for index, path in enumerate(paths, 1):
        sweep.count_shard(index, 2).save(path)
    assert bezzel.merge(paths)["count"] == [2, 10, 4]
    assert json.loads(subprocess.check_output(["bezzel", "merge", *paths, "--format", "json"]))[
        "complete"
    ]
    assert bezzel.merge(sweep.solve_shard(index, 2) for index in (1, 2))["value"] == [4, 5, 6]


def test_dask_finishes_a_count_when_a_worker_is_killed(tmp_path):
    queens, marker = bezzel.load("queens", n=13), tmp_path / "killed"

    def part(index):
        def die(_):
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)

        return queens.count_shard(
            index, 8, threads=1, progress=index == 5 and not marker.exists() and die
        )

    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(local_directory=tmp_path, **settings) as cluster, Client(cluster) as client:
        merged = bezzel.merge(client.gather(client.map(part, range(1, 9))))
    # OEIS A000170.
    assert (marker.exists(), merged.count) == (True, 73712)
