import pytest
from playwright.sync_api import expect

from tests.browser.rig import PATIENCE_MS, App, Visitor, chromium

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def app():
    with App() as app:
        yield app


@pytest.fixture
def visit(browser):
    """Makes visitors, and fails the test if any of them met a fault."""
    visitors = []

    def visit(url, **options):
        visitors.append(Visitor(browser, url, **{"reduced_motion": "reduce", **options}))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(visit, app):
    return visit(app.url)
