"""The server as a browser meets it: its guard, its limits and its workers."""

import json
import os
import re
import signal
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tabletop.cli.web import limits
from tests.cli.web.serving import PATIENCE, Server, hard_tiles, upload
from tests.support import posix_only, run

ROUTE = {"start": "CA", "cards": ["attraction NV"]}
has_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="there is no /proc")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def workers_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for children in lists for pid in children.read_text().split()]


def long_job(server, stack):
    """The number and the further lines of a job that runs until it is stopped."""
    draft = server.job("tiles.open", {"file": upload(hard_tiles())})["result"]["draft"]
    return started(server, stack, draft)


def started(server, stack, draft):
    stream = server.client.stream("POST", "jobs/dragon.solve", json={"draft": draft})
    lines = map(json.loads, stack.enter_context(stream).iter_lines())
    return next(lines)["job"], lines


def test_the_address_is_on_loopback_with_a_long_token(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", server.address)


@pytest.mark.parametrize("path", ["", "static/js/main.js", "work/dragon", "status"])
def test_a_request_needs_the_token_and_our_host_and_origin(server, path):
    parts = urlsplit(server.address)
    origin = f"http://{parts.netloc}"
    assert server.client.get(path, headers={"Origin": origin}).status_code == 200
    refused = [
        server.client.get(f"{origin}/{path}"),
        server.client.get(f"{origin}{parts.path[:-2]}é/{path}"),
        server.client.get(path, headers={"Host": f"elsewhere.invalid:{parts.port}"}),
        server.client.get(path, headers={"Origin": "http://elsewhere.invalid"}),
        server.client.get(path, headers={"Origin": "null"}),
        server.client.post("calls/tiles.new", json={}, headers={"Origin": f"{origin}0"}),
    ]
    assert [response.status_code for response in refused] == [403] * len(refused)
    assert not any(parts.path in response.text for response in refused)


def test_the_page_has_no_inline_script_and_its_policy_allows_none(server):
    page = server.client.get("")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy
    assert re.findall(r"<script[^>]*>(.*?)</script>", page.text, re.DOTALL) == [""]


def test_no_address_reaches_a_file_of_the_callers_choosing(server):
    assert server.client.get("static/%2e%2e/app.py").status_code == 404
    assert server.client.put("work/unasked", json={}).status_code == 400
    assert server.client.put("work/%2e%2e%2funasked", json={}).status_code == 404
    assert not list(server.folder.parent.rglob("unasked*"))


def test_a_request_past_the_limit_or_not_json_is_refused(server):
    large = server.client.post("calls/tiles.new", content=b" " * (limits.REQUEST_BYTES + 1))
    assert (large.status_code, "8,000,000" in large.text) == (413, True)
    unannounced = iter([b" " * limits.REQUEST_BYTES, b" "])
    assert server.client.put("work/dragon", content=unannounced).status_code == 413
    assert server.client.post("jobs/trip.solve", content=b"{").status_code == 400
    assert server.client.post("jobs/warm", json="solvers").status_code == 404
    assert "not understood" in server.job("trip.solve", {"start": 3})["error"]["message"]


def test_jobs_past_the_limit_are_refused_and_those_that_are_left_end(server):
    draft = server.job("tiles.open", {"file": upload(hard_tiles())})["result"]["draft"]
    with ExitStack() as stack:
        jobs = [
            started(server, stack, draft) for _ in range(limits.RUNNING_JOBS + limits.WAITING_JOBS)
        ]
        assert server.client.post("jobs/trip.solve", json=ROUTE).status_code == 429
        number, lines = jobs[-1]
        server.client.post(f"stop/{number}")
        assert "stopped" in next(lines)["error"]["message"]
    until(lambda: server.client.get("status").json()["jobs"] == 0)


@has_proc
def test_a_job_that_dies_costs_only_itself(server):
    with ExitStack() as stack:
        _, lines = long_job(server, stack)
        assert "progress" in next(lines)
        for worker in workers_of(server):
            os.kill(worker, signal.SIGKILL)
        assert "ended unexpectedly" in list(lines)[-1]["error"]["message"]
    assert server.job("trip.solve", ROUTE)["result"]["status"] == "optimal"


@has_proc
def test_a_worker_that_dies_before_it_begins_a_job_costs_nothing(server):
    server.job("trip.solve", ROUTE)
    frozen = list(workers_of(server))
    for worker in frozen:
        os.kill(worker, signal.SIGSTOP)
    with server.client.stream("POST", "jobs/trip.solve", json=ROUTE) as response:
        lines = map(json.loads, response.iter_lines())
        next(lines)
        for worker in frozen:
            os.kill(worker, signal.SIGKILL)
        assert list(lines)[-1]["result"]["status"] == "optimal"


@has_proc
@posix_only
@pytest.mark.parametrize(("ending", "code"), [("SIGINT", 130), ("SIGTERM", -15)])
def test_the_server_ends_with_its_workers(tmp_path, ending, code):
    server = Server(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    until(lambda: workers_of(server))
    workers = workers_of(server)
    server.process.send_signal(getattr(signal, ending))
    assert server.process.wait(PATIENCE) == code
    assert not any(Path(f"/proc/{pid}").exists() for pid in workers)
    server.stop()


def test_a_port_that_is_taken_is_a_one_line_error(server):
    port = urlsplit(server.address).port
    result = run("ui", "--port", port, "--no-browser")
    assert result.exit_code == 2
    assert f"cannot listen on port {port}" in result.stderr
