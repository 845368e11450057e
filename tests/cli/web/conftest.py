import pytest

from tests.cli.web.serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("page"))
    yield running
    running.stop()
