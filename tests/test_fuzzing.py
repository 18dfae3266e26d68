from random import Random

import pytest

from tests.fuzzing import TARGETS


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
def test_damaged_input_is_read_or_refused(target, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    for seed in range(40 if target.__name__ == "widget_messages" else 250):
        target(Random(seed))
