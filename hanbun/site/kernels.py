"""Limits the kernels, and frees those of pages that vanished without a farewell."""

import asyncio
from datetime import UTC, datetime
from typing import Any

SWEEP_SECONDS = 10
# A page that is open and on screen pings its kernel, so it is never idle for this long.
ASLEEP_SECONDS = 600
DISCONNECTED_SECONDS = 90


class Seats:
    """Counts the requests whose kernels are yet to start, so that a rush can't pass the limit."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._starting: set[object] = set()

    def take(self, request: object, running: int) -> bool:
        if running + len(self._starting) >= self._limit:
            return False
        self._starting.add(request)
        return True

    def settle(self, request: object) -> None:
        self._starting.discard(request)


def abandoned(model: dict[str, Any], now: datetime) -> bool:
    idle = (now - datetime.fromisoformat(model["last_activity"])).total_seconds()
    return idle > (ASLEEP_SECONDS if model["connections"] else DISCONNECTED_SECONDS)


async def sweep(manager: Any) -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        gone = [m["id"] for m in manager.list_kernels() if abandoned(m, datetime.now(UTC))]
        # One may close by itself meanwhile, which mustn't end the sweeping.
        shutdowns = (manager.shutdown_kernel(kernel, now=True) for kernel in gone)
        await asyncio.gather(*shutdowns, return_exceptions=True)
