from random import Random
from statistics import fmean

import pytest

from tests.fuzzing import TARGETS

# Fewer where each case draws panels.
CASES = {"saved_state": 100, "widget_messages": 40}


@pytest.mark.slow
@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
def test_damaged_input_is_read_whole_or_refused_in_words(target, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    seeds = range(CASES.get(target.__name__, 200))
    read = fmean(was_read for seed in seeds for was_read in target(Random(seed)))
    least_read, least_refused = TARGETS[target]
    assert least_read <= read <= 1 - least_refused
