from datetime import UTC, datetime

import pytest

from hanbun.site.serve.kernels import Visit, abandoned


@pytest.mark.parametrize(
    ("minute", "connections", "freed"), [(1, 0, False), (2, 0, True), (9, 1, False), (11, 1, True)]
)
def test_a_kernel_with_no_page_is_freed_sooner_than_a_sleeping_one(minute, connections, freed):
    model = {"last_activity": "2030-01-01T00:00:00.000000Z", "connections": connections}
    assert abandoned(model, datetime(2030, 1, 1, 0, minute, tzinfo=UTC)) is freed


@pytest.mark.parametrize(
    ("visit", "over"),
    [
        (Visit(), False),
        (Visit(sent_at=55), False),
        (Visit(sent_at=50), True),
        (Visit(sent_at=0, claimed=True), False),
        (Visit(sent_at=60, claimed=True, left=True), True),
    ],
)
def test_a_page_that_no_browser_reads_is_given_up_in_seconds(visit, over):
    assert visit.is_over(now=60) is over
