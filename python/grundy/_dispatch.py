"""Hands the members of a sweep to an executor, and records what comes back."""

from concurrent.futures import Executor, Future
from queue import SimpleQueue
from typing import Self

from . import _native
from ._arguments import Limits

#: More than a large cluster has workers, and few enough for its scheduler.
MOST_PENDING = 10_000


class Asker:
    """Answers for one member. Threads share it and can be stopped; other processes get a copy."""

    def __init__(self, query: str, limits: Limits) -> None:
        self.query, self._keywords = query, limits
        self.limits = _native.Limits(**limits)

    def __reduce__(self) -> tuple[type[Self], tuple[str, Limits]]:
        return type(self), (self.query, self._keywords)

    def ask(self, member: str) -> str:
        return _native.ask(self.query, member, self.limits)


def dispatch(books: _native.Sweep, asker: Asker, executor: Executor | None) -> None:
    if executor is None:
        for place in books.unanswered():
            books.record(place, asker.ask(books.member(place)))
        return

    pending: dict[Future[str], int] = {}
    finished: SimpleQueue[Future[str]] = SimpleQueue()

    def collect() -> None:
        future = finished.get()
        place = pending.pop(future)
        if future.cancelled():
            books.lose(place, "the executor cancelled it")
        elif (error := future.exception()) is not None:
            books.lose(place, _cause(error))
        else:
            books.record(place, future.result())

    try:
        for place in books.unanswered():
            while len(pending) >= MOST_PENDING or not finished.empty():
                collect()
            try:
                future = executor.submit(asker.ask, books.member(place))
            except (RuntimeError, OSError) as error:
                # The executor is broken or shut down. What it has begun may still come back.
                books.lose(place, _cause(error))
                continue
            pending[future] = place
            future.add_done_callback(finished.put)
        while pending:
            collect()
    finally:
        for future in pending:
            future.cancel()
        asker.limits.stop()


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
