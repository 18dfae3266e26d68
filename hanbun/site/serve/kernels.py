"""Limits the kernels, and frees those of pages that vanished without a farewell."""

import asyncio
import time
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

SWEEP_SECONDS = 0.5
# A browser claims its kernel on reading the top of the page, long before it can connect.
UNCLAIMED_SECONDS = 8
# A page that is open and on screen pings its kernel, so it is never idle for this long.
ASLEEP_SECONDS = 600
DISCONNECTED_SECONDS = 90
# plotly imports nbformat to show a figure, and so jsonschema, which would spend seconds on building
# this optional module's grammars.
NO_IRI_GRAMMARS = "--IPKernelApp.exec_lines=__import__('sys').modules['rfc3987_syntax'] = None"
_EXTENSIONS = ("hanbun.site.browser.discreet", "hanbun.site.serve.displays")
ARGUMENTS = [NO_IRI_GRAMMARS, *(f"--IPKernelApp.extra_extensions={name}" for name in _EXTENSIONS)]

# Voila doesn't tell a request which kernel it started, so the request names it beforehand.
next_id: ContextVar[str] = ContextVar("next_id")


@dataclass
class Visit:
    """What is known of the page that a kernel was started for."""

    # Where its notebook is, and so where its cells run.
    folder: Path = Path()
    sent_at: float | None = None
    claimed: bool = False
    left: bool = False

    @property
    def in_doubt(self) -> bool:
        return self.left or not self.claimed

    def is_over(self, now: float) -> bool:
        waited = 0 if self.sent_at is None else now - self.sent_at
        return self.left or (not self.claimed and waited > UNCLAIMED_SECONDS)


class Manager(AsyncMappingKernelManager):
    def __init__(self, **options: object) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.visits: dict[str, Visit] = {}

    async def start_kernel(self, **options: object) -> str:  # type: ignore[override]
        return await super().start_kernel(extra_arguments=ARGUMENTS, **options)  # type: ignore[arg-type]

    def cwd_for_path(self, path: str, **options: object) -> str:
        return str(self.visits[next_id.get()].folder)

    def new_kernel_id(self, **options: object) -> str:
        return next_id.get()

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]
        self.claim(kernel_id)

    def claim(self, kernel_id: str) -> bool:
        """Notes that the kernel's page is open, and says whether there is such a kernel."""
        if kernel_id not in self or kernel_id not in self.visits:
            return False
        self.visits[kernel_id].claimed = True
        self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]
        return True

    async def has_died(self, kernel_id: str) -> bool:
        return kernel_id in self and not await self.is_alive(kernel_id)

    async def free_if_unwanted(self, kernel_id: str) -> None:
        visit = self.visits[kernel_id]
        if visit.sent_at is None:  # Voila logs errors if a kernel goes while it makes the page
            return
        if kernel_id not in self:
            del self.visits[kernel_id]
        elif (
            visit.is_over(time.monotonic())
            or abandoned(self.kernel_model(kernel_id), datetime.now(UTC))  # type: ignore[no-untyped-call]
            or await self.has_died(kernel_id)
        ):
            await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]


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


async def sweep(manager: Manager, stopping: asyncio.Event) -> None:
    while not stopping.is_set():
        await asyncio.sleep(SWEEP_SECONDS)
        # One may close by itself meanwhile, which mustn't end the sweeping.
        await asyncio.gather(*map(manager.free_if_unwanted, manager.visits), return_exceptions=True)
