import os
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from forgeguard.batch.cores import allowed_cores
from forgeguard.batch.local import LocalPool
from forgeguard.batch.pool import Call, Lost, mapped, run_plans


class ShuffledPool:
    """Runs calls in this process, in any order."""

    def __init__(self, capacity, random=None):
        self.capacity, self.random, self.waiting = capacity, random, []

    def submit(self, ticket, call):
        self.waiting.append((ticket, call))
        assert len(self.waiting) <= self.capacity

    def finished(self):
        ticket, call = self.waiting.pop(self.random.randrange(len(self.waiting)) if self.random else 0)
        return [(ticket, call.function())]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.lists(st.lists(st.integers(), max_size=4), max_size=3), max_size=5), st.integers(1, 5), st.randoms())
def test_every_plan_gets_its_own_results_in_order_however_calls_finish(plans, capacity, random):
    def echo(steps):
        heard = []
        for step in steps:
            heard.append(list((yield [Call(partial(int, number)) for number in step])))
        return heard

    assert sorted(run_plans(ShuffledPool(capacity, random), map(echo, plans))) == sorted(plans)


def test_a_file_that_keeps_losing_workers_is_given_up():
    def doomed():
        return (yield [Call(partial(Lost, "crashed"))] * 500)

    [results] = run_plans(ShuffledPool(1), [doomed()])
    assert [result.cause for result in results].count("crashed") == 3 and len(results) == 500


def test_workers_have_one_thread_and_an_exception_costs_one_item():
    with LocalPool(1) as pool:
        results = dict(mapped(pool, os.getenv, [7, "OMP_THREAD_LIMIT", "OPENCV_FOR_THREADS_NUM"]))
    assert "TypeError" in results.pop(7).cause
    assert set(results.values()) == {"1"}


def test_a_containers_quota_limits_the_workers(tmp_path):
    everything = allowed_cores(tmp_path)
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert allowed_cores(tmp_path) == everything
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert allowed_cores(tmp_path) == 1
