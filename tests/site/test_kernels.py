from datetime import UTC, datetime

import pytest

from hanbun.site.kernels import abandoned


@pytest.mark.parametrize(
    ("minute", "connections", "freed"), [(1, 0, False), (2, 0, True), (9, 1, False), (11, 1, True)]
)
def test_a_kernel_with_no_page_is_freed_sooner_than_a_sleeping_one(minute, connections, freed):
    model = {"last_activity": "2030-01-01T00:00:00.000000Z", "connections": connections}
    assert abandoned(model, datetime(2030, 1, 1, 0, minute, tzinfo=UTC)) is freed
