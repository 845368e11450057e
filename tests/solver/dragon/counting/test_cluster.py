"""Every scheduler and worker here is started by the test, on the loopback interface."""

import logging
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from distributed import LocalCluster

from tabletop.puzzles.errors import InputError
from tabletop.solver.dragon.counting import cluster, count_layouts
from tabletop.solver.dragon.counting.tasks import TaskQueue
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tests.solver.dragon.counting.sets import blank_dominoes
from tests.support import EXAMPLES

PUZZLE, LAYOUTS = blank_dominoes(6, 5), 1_183


@pytest.fixture(autouse=True)
def short_tasks(monkeypatch):
    monkeypatch.setattr(cluster, "_REMOTE_SLICES", 5)


def scheduler(workers=0):
    """It gives up on a task that was on a lost worker, so the count has to send it again."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False, "allowed_failures": 0},
        silence_logs=logging.CRITICAL,
    )


@contextmanager
def worker_process(address):
    words = ["worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny"]
    words += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    process = subprocess.Popen([sys.executable, "-m", "dask", *words], stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def test_a_killed_worker_process_loses_nothing():
    expected, listed = count_layouts(PUZZLE).answer, []
    with scheduler() as own, worker_process(own.scheduler_address) as doomed:
        own.wait_for_workers(1, timeout=120)
        with worker_process(own.scheduler_address):

            def found(layout):
                listed.append(layout)
                doomed.kill()

            result = count_layouts(PUZZLE, Settings(), found=found, cluster=own.scheduler_address)
    assert (result.status, result.answer) == (Status.COMPLETE, expected)
    assert len(set(listed)) == len(listed) == LAYOUTS


def test_a_lost_scheduler_leaves_a_checkpoint_to_resume(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 1)
    path = tmp_path / "count.checkpoint"
    with scheduler(workers=1) as own:
        address = own.scheduler_address
        result = count_layouts(
            PUZZLE, found=lambda _: own.close(), checkpoint=path, cluster=address
        )
    assert result.status is Status.UNKNOWN
    assert "scheduler was lost" in result.reason
    assert count_layouts(PUZZLE, checkpoint=path).answer.layouts == LAYOUTS


def test_a_cluster_whose_workers_all_die_ends_the_count(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_FOR_A_NEW_WORKER", 0)
    monkeypatch.setattr(cluster, "_SECONDS_BETWEEN_HEAD_COUNTS", 0.05)
    path = tmp_path / "count.checkpoint"
    with scheduler() as own, worker_process(own.scheduler_address) as only:
        own.wait_for_workers(1, timeout=120)
        address = own.scheduler_address
        result = count_layouts(
            PUZZLE, found=lambda _: only.kill(), checkpoint=path, cluster=address
        )
    assert result.status is Status.UNKNOWN
    assert "workers were lost" in result.reason
    assert count_layouts(PUZZLE, checkpoint=path).answer.layouts == LAYOUTS


def test_a_cluster_that_no_worker_joins_ends_the_count(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_FOR_A_FIRST_WORKER", 0)
    with scheduler() as own:
        result = count_layouts(PUZZLE, cluster=own.scheduler_address)
    assert result.status is Status.UNKNOWN
    assert "no worker joined" in result.reason


def test_the_manuals_recipe_keeps_every_port_on_loopback():
    manual = (EXAMPLES.parent / "docs" / "counting.md").read_text(encoding="utf-8")
    commands = [line for line in manual.splitlines() if line.startswith("dask ")]
    assert len(commands) == 2
    for option in "--host 127.0.0.1", "--dashboard-address 127.0.0.1:":
        assert all(option in command for command in commands)


def test_a_cluster_with_no_worker_keeps_the_time_limit():
    with scheduler() as own:
        result = count_layouts(PUZZLE, Settings(time_limit=0.2), cluster=own.scheduler_address)
    assert (result.status, result.answer.layouts) == (Status.UNKNOWN, 0)


def test_a_failing_worker_is_reported(monkeypatch):
    monkeypatch.setattr(cluster, "run_task", lambda *_: __import__("no_such_module"))
    with pytest.raises(InputError, match=r"a worker failed.*no_such_module"):
        count_layouts(PUZZLE, Settings(workers=1), cluster="local")


def test_a_local_cluster_listens_on_loopback_only(monkeypatch):
    hosts, book = set(), TaskQueue.book

    def look_and_book(*arguments):
        sockets = psutil.Process().net_connections()
        hosts.update(s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN)
        return book(*arguments)

    monkeypatch.setattr(TaskQueue, "book", look_and_book)
    assert count_layouts(PUZZLE, Settings(workers=2), cluster="local").answer.layouts == LAYOUTS
    assert hosts == {"127.0.0.1"}


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "locl", "":
            with pytest.raises(InputError, match="no dask scheduler"):
                count_layouts(PUZZLE, cluster=address)


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\[cluster\]"):
        count_layouts(PUZZLE, cluster="local")
