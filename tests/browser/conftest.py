import pytest
from playwright.sync_api import expect

from tests.browser.rig import PATIENCE_MS, App, Visitor, chromium
from tests.browser.static_host import StaticHost

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    # Optimising Python's WebAssembly would cost each test more than it gains.
    with chromium("--js-flags=--liftoff-only") as browser:
        yield browser


@pytest.fixture(scope="session")
def voila():
    with App() as app:
        yield app


@pytest.fixture(scope="session")
def published(published_folder):
    with StaticHost(published_folder) as host:
        yield host


@pytest.fixture
def app(request):
    """The host that `--against` names."""
    return request.getfixturevalue(request.config.getoption("--against"))


@pytest.fixture(params=["voila", "published"])
def each_app(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser):
    """Makes visitors, and fails the test if any of them met a fault."""
    visitors = []

    def visit(url, **options):
        # Only the tests of offline use pay for fetching the whole site.
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        visitors.append(Visitor(browser, url, **usual | options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(visit, app):
    return visit(app.url)
