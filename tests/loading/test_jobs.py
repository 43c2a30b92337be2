"""The bound on results that wait to be taken."""

import sys
import threading
from contextlib import ExitStack

import pytest

from blitzrt.loading.jobs import MOST_BYTES_WAITING, Job, Pool


@pytest.fixture
def pool():
    with ExitStack() as on_exit:
        on_exit.callback(sys.setswitchinterval, sys.getswitchinterval())
        yield Pool(on_exit)


def started(jobs):
    return [job.future is not None for job in jobs]


def test_jobs_start_only_while_their_results_have_room(pool):
    jobs = [Job(int, MOST_BYTES_WAITING // 2, pool) for _ in range(4)]
    assert started(jobs) == [True, True, False, False]
    jobs[2].close()
    assert started(jobs) == [True, True, False, False]
    jobs[0].close()
    assert started(jobs) == [False, True, False, True]


def test_one_job_may_be_larger_than_the_bound(pool):
    assert started([Job(int, 2 * MOST_BYTES_WAITING, pool), Job(int, 1, pool)]) == [True, False]


def test_work_runs_on_another_thread_unless_it_is_wanted_before_there_is_room(pool):
    first, second = (Job(threading.get_ident, MOST_BYTES_WAITING, pool) for _ in range(2))
    assert first.future.result() != threading.get_ident()
    assert second.is_under_way
    assert second.result() == threading.get_ident()
