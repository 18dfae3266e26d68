import signal

import pytest
from hypothesis import settings

from hanbun import cli, games

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# A run in the background would hand down its deafness to Ctrl+C to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    hosts = ("published", "voila")
    parser.addoption("--against", choices=hosts, default=hosts[0], help="the browser tests' host")


@pytest.fixture(scope="session")
def published_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    cli.main(["publish", str(folder)])
    return folder


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(games.LOCATIONS, "toy", "tests.toy.spec:SPEC")
