"""How a long command ends: at once, with one line, and with no worker left running."""

import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import ParamSpec, TypeVar

# Ctrl+C, `kill`, and the closing of the terminal, which Windows has no signal for.
STOPS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
# A shell reports a command that a signal ended as this plus the signal's number.
SIGNALLED = 128
CLOSED_PIPE = SIGNALLED + 13
MAX_WINDOWS_WORKERS = 61

P = ParamSpec("P")
T = TypeVar("T")


class _Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.status = SIGNALLED + number


@contextmanager
def on_stop(handle: Callable[[int], object]) -> Iterator[None]:
    """Hands the signals that stop a command to `handle`, except those ignored, as by `nohup`."""
    heard = STOPS if threading.current_thread() is threading.main_thread() else []
    before = {
        number: signal.signal(number, lambda number, _: handle(number))
        for number in heard
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Puts off a stop until a short step, which mustn't be left half done, is over."""
    put_off: list[int] = []
    try:
        with on_stop(put_off.append):
            yield
    finally:
        if put_off:
            signal.raise_signal(put_off[0])


def run_command(command: Callable[[], int | None]) -> int:
    """Runs a command, and gives its exit status. A stop unwinds it, so that it tidies up."""
    stopping = False

    def stop(number: int) -> None:
        nonlocal stopping
        if not stopping:  # a second Ctrl+C mustn't cut the tidying short
            stopping = True
            raise _Stopped(number)

    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a character of a path
        sys.stdout.reconfigure(errors="backslashreplace")
    with on_stop(stop):
        try:
            status = command()
            print(end="", flush=True)
        except _Stopped as stopped:
            return last_line("stopped.", stopped.status)
        except BrokenProcessPool:
            return last_line("a worker was killed, perhaps for want of memory.", 1)
        except BrokenPipeError:
            # Python flushes once more as it exits, and would report the same error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return last_line("stopped, because its output was closed.", CLOSED_PIPE)
    return status or 0


def last_line(text: str, status: int) -> int:
    with suppress(OSError):  # the terminal may be gone
        over_progress = "\r\033[K" if sys.stderr.isatty() else ""
        print(f"{over_progress}hanbun: {text}", file=sys.stderr, flush=True)
    return status


def worker_count(wanted: int | None = None) -> int:
    cores = os.cpu_count() or 1
    most = min(cores, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else cores
    return min(wanted or most, most)


def _start_worker() -> None:
    # A stop is the parent's to answer, or each worker would print a traceback.
    for number in STOPS:
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with uninterrupted():  # it starts workers, and one that is half started can't be ended
            future = super().submit(fn, *args, **kwargs)
        # Killing the workers ends all work, and Python 3.11 then trips over any that is cancelled.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def workers(wanted: int | None = None) -> Iterator[Executor]:
    """A pool on all cores. Left early, it kills its workers, where a plain one would wait."""
    others = set(multiprocessing.active_children())
    with _Pool(worker_count(wanted), initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
