import signal

import pytest
from filelock import FileLock
from hypothesis import settings

from hanbun import cli, games
from hanbun.hanbunko.ai import balanced
from hanbun.site import notebooks

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# A run in the background would hand down its deafness to Ctrl+C to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    hosts = ("published", "voila")
    parser.addoption("--against", choices=hosts, default=hosts[0], help="the browser tests' host")


@pytest.fixture(scope="session")
def published_folder(tmp_path_factory, worker_id):
    """The default site, built once for all of a run's workers."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "published"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            cli.main(["publish", str(folder), f"--notebooks={notebooks.shipped()}"])
    return folder


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(games.LOCATIONS, "toy", "tests.toy.spec:SPEC")


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    """No variant has been solved, whatever this computer's own cache holds."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    balanced._strategy.cache_clear()
    yield
    balanced._strategy.cache_clear()
