from contextvars import ContextVar
from threading import Event

import pytest

from w2vlab.errors import LabError
from w2vlab.ui.state.jobs import Job, Jobs, Lane


@pytest.fixture
def jobs():
    return Jobs()


def endless(begun):
    def work(progress):
        while True:
            progress(0.5, 1.25)
            begun.set()
            Event().wait(0.005)

    return work


def test_jobs_queue_in_order_and_can_be_cancelled_waiting_or_running(jobs):
    lane, begun, order = Lane(1), Event(), []
    first = jobs.start("ann", 0, Job("First", lane, endless(begun)))
    assert begun.wait(10)
    rest = [
        jobs.start("bo", i, Job("Next", lane, lambda _, i=i: order.append(i))) for i in range(3)
    ]
    assert [lane.place(job) for job in (first, *rest)] == [0, 1, 2, 3]
    assert (first.done, first.losses[-1]) == (0.5, (0.5, 1.25))
    rest[1].cancel()
    assert rest[1].cancelled
    assert order == []
    first.cancel()
    assert rest[2].finished.wait(10)
    assert first.cancelled
    assert order == [0, 2]


def test_a_job_belongs_to_its_owner_and_is_not_started_twice(jobs):
    lane = Lane(1)
    job = jobs.start("ann", "key", Job("Work", lane, endless(Event())))
    assert jobs.start("ann", "key", Job("Work", lane, endless(Event()))) is job
    assert (jobs.find("bo", "key"), jobs.active("bo")) == (None, {})
    jobs.discard("bo", "key")
    assert jobs.active("ann") == {"key": job}
    jobs.discard("ann", "key")
    assert job.finished.wait(10)
    assert jobs.find("ann", "key") is None


@pytest.mark.parametrize(
    ("error", "message"),
    [(LabError("No words."), "No words."), (MemoryError(), "memory"), (KeyError(), "KeyError")],
)
def test_a_failure_becomes_a_message_and_the_lane_goes_on(jobs, error, message):
    def fail(progress):
        raise error

    lane = Lane(1)
    jobs.start("ann", 1, Job("Work", lane, fail))
    assert jobs.start("ann", 2, Job("Work", lane, lambda _: None)).finished.wait(10)
    assert message in str(jobs.find("ann", 1).error)
    assert jobs.find("ann", 2) is None


def test_each_job_sees_the_context_of_whoever_started_it(jobs):
    visitor, seen, lane = ContextVar("visitor"), [], Lane(1)
    for name in ("ann", "bo"):
        visitor.set(name)
        job = jobs.start(name, 0, Job("Work", lane, lambda _: seen.append(visitor.get())))
    assert job.finished.wait(10)
    assert seen == ["ann", "bo"]
