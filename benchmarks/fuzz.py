"""Each reader, fed damaged input for a minute. `tests/fuzzing.py` says what must hold."""

import time
import traceback
from itertools import count
from random import Random
from statistics import fmean

from benchmarks.report import report
from tests.fuzzing import TARGETS

SECONDS = 60


def run() -> None:
    for target, (least_read, least_refused) in TARGETS.items():
        faults, read, slowest, end = set(), [], 0.0, time.monotonic() + SECONDS
        for seed in count():
            if (start := time.monotonic()) > end:
                break
            try:
                read += target(Random(seed))
            except Exception as error:
                place = traceback.format_tb(error.__traceback__)[-1]
                if place not in faults:
                    print(f"  seed {seed}: {repr(error)[:200]}\n{place}")
                faults.add(place)
            slowest = max(slowest, time.monotonic() - start)
        report(f"{target.__name__}: kinds of fault in {seed} cases", len(faults), "", 0)
        report("  the share read", fmean(read), "", least=least_read)
        report("  the share refused", 1 - fmean(read), "", least=least_refused)
        report("  the slowest case", slowest, "s", 10)
