"""What a pool of workers offers, and how work is run on one: `with LocalPool(jobs) as pool: mapped(pool, f, items)`."""

import itertools
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol, TypeVar, cast

from forgeguard.errors import ForgeGuardError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_LOST = 3  # in one step of a plan; a file that keeps killing workers is not worth the night


@dataclass(frozen=True)
class Call:
    function: Callable[[], object]  # picklable, and importable from a module other than __main__
    seconds: float | None = None
    share: float = 0.0  # of its plan's work, where that is worth showing as progress


@dataclass(frozen=True)
class Lost:
    """Stands for the result of a call that raised, crashed, hung or was killed."""

    cause: str


class Pool(Protocol):
    @property
    def capacity(self) -> int:
        """How many calls may be under way at once."""

    @property
    def lone_threads(self) -> int:
        """How many threads a call may use while no other is under way."""

    def submit(self, ticket: int, call: Call) -> None: ...

    def finished(self) -> list[tuple[int, object]]:
        """Tickets with their results, after a wait of under a second. An expected error comes back as the result."""


Plan = Generator[Sequence[Call], Sequence[object], Result]
"""Work in steps. It yields calls that may run side by side, is sent their results, and returns its own."""


@dataclass
class _Step:
    plan: Plan[object]
    size: int
    results: dict[int, object] = field(default_factory=dict)
    lost: int = 0


def run_plans(
    pool: Pool, plans: Iterable[Plan[Result]], on_progress: Callable[[float], None] = lambda _: None
) -> Iterator[Result]:
    """Each plan's result as it finishes. A plan starts only when a worker would idle, so memory stays flat.

    `on_progress` is given finished calls' shares, at least once a second. A `ForgeGuardError` in a call ends the run.
    """
    unstarted = iter(plans)
    ready: deque[tuple[_Step, int, Call]] = deque()
    running: dict[int, tuple[_Step, int, Call]] = {}
    tickets = itertools.count()

    def advance(plan: Plan[object], results: Sequence[object] | None) -> Iterator[Result]:
        try:
            calls = next(plan) if results is None else plan.send(results)
            while not calls:
                calls = plan.send([])
        except StopIteration as end:
            yield cast(Result, end.value)
        else:
            step = _Step(plan, len(calls))
            ready.extend((step, place, call) for place, call in enumerate(calls))

    def settle(step: _Step, place: int, result: object) -> Iterator[Result]:
        if isinstance(result, ForgeGuardError):
            raise result
        step.results[place] = result
        step.lost += isinstance(result, Lost)
        if len(step.results) == step.size:
            yield from advance(step.plan, [step.results[place] for place in range(step.size)])

    while True:
        while len(running) < pool.capacity:
            if ready:
                step, place, call = ready.popleft()
                if step.lost >= _MOST_LOST:
                    yield from settle(step, place, Lost(f"not tried, after {_MOST_LOST} other pages had failed."))
                else:
                    running[ticket := next(tickets)] = step, place, call
                    pool.submit(ticket, call)
            elif plan := next(unstarted, None):
                yield from advance(plan, None)
            else:
                break
        if not running:
            return
        for ticket, result in pool.finished():
            step, place, call = running.pop(ticket)
            on_progress(call.share)
            yield from settle(step, place, result)
        on_progress(0)


def mapped(
    pool: Pool, function: Callable[[Item], Result], items: Iterable[Item], seconds: float | None = None
) -> Iterator[tuple[Item, Result | Lost]]:
    """Each item with `function(item)`, in the order that they finish."""

    def plan(item: Item) -> Plan[tuple[Item, Result | Lost]]:
        [result] = yield [Call(partial(function, item), seconds)]
        return item, cast("Result | Lost", result)

    return run_plans(pool, map(plan, items))
