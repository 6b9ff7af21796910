"""Work that outlives the page that asked for it: queued, watched and cancelled by its owner."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextvars import copy_context
from functools import partial

from w2vlab.errors import CancelledError, LabError
from w2vlab.progress import Progress

REMEMBERED_FAILURES = 200
LOSS_POINTS = 200


class Job:
    def __init__(self, label: str, lane: "Lane", work: Callable[[Progress], object]) -> None:
        self.label, self.lane = label, lane
        self.source = ""
        """The key of the text or vectors that it works on."""
        self.started: float | None = None
        self.done = 0.0
        self.losses: list[tuple[float, float]] = []
        """The share done and the loss, at intervals."""
        self.error: LabError | CancelledError | None = None
        self.finished = threading.Event()
        self._cancelled = False
        self._work: Callable[[], object] | None = partial(copy_context().run, work, self._report)

    @property
    def cancelled(self) -> bool:
        return isinstance(self.error, CancelledError)

    def cancel(self) -> None:
        self._cancelled = True
        if self.lane.withdraw(self):
            self.run()

    def wait_if_quick(self, seconds: float) -> None:
        """Wait for the end, but only while the job is on course to end within `seconds`."""
        for least_done in (0.1, 0.35, 0.6, 1):
            if self.finished.wait(seconds / 4) or self.done < least_done:
                return

    def run(self) -> None:
        self.started = time.monotonic()
        work, self._work = self._work, None
        try:
            self._report(0.0, None)
            if work:
                work()
        # Each error is made anew: a traceback would keep the work's arrays alive.
        except CancelledError as error:
            self.error = CancelledError(str(error))
        except LabError as error:
            self.error = LabError(str(error))
        except MemoryError:
            self.error = LabError(f"{self.label} ran out of memory.")
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            self.error = LabError(
                f"{self.label} failed with {type(error).__name__}; the server's log has details."
            )
        self.finished.set()

    def _report(self, done: float, loss: float | None) -> None:
        if self._cancelled:
            raise CancelledError(f"{self.label} was cancelled.")
        self.done = min(max(float(done), 0.0), 1.0)
        if loss is not None and len(self.losses) <= self.done * LOSS_POINTS:
            self.losses.append((self.done, float(loss)))


class Lane:
    """A first-come, first-served queue with a fixed number of workers."""

    def __init__(self, workers: int) -> None:
        self._waiting: deque[Job] = deque()
        self._changed = threading.Condition()
        # Daemons, so that stopping the server does not wait for a long training.
        self._unstarted = [
            threading.Thread(target=self._serve, daemon=True) for _ in range(workers)
        ]

    def add(self, job: Job) -> None:
        with self._changed:
            while self._unstarted:
                self._unstarted.pop().start()
            self._waiting.append(job)
            self._changed.notify()

    def withdraw(self, job: Job) -> bool:
        with self._changed:
            if waiting := job in self._waiting:
                self._waiting.remove(job)
            return waiting

    def place(self, job: Job) -> int:
        """1 for the job that is next, 0 for one that waits no longer."""
        with self._changed:
            return self._waiting.index(job) + 1 if job in self._waiting else 0

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                job = self._waiting.popleft()
            job.run()


class Jobs:
    """Every owner's jobs. A job leaves its result elsewhere; only a failure is remembered here."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[Hashable, Hashable], Job] = {}
        self._lock = threading.Lock()

    def find(self, owner: Hashable, key: Hashable) -> Job | None:
        """The job under this key, if it is waiting, running, cancelled or failed."""
        job = self._jobs.get((owner, key))
        return None if job is None or _succeeded(job) else job

    def start(self, owner: Hashable, key: Hashable, job: Job) -> Job:
        """Queue the job, or return the same work if that is already under way."""
        with self._lock:
            if (same := self._jobs.get((owner, key))) and not same.finished.is_set():
                return same
            ended = [name for name, old in self._jobs.items() if old.finished.is_set()]
            failed = [name for name in ended if self._jobs[name].error]
            for name in set(ended) - set(failed[-REMEMBERED_FAILURES:]):
                del self._jobs[name]
            self._jobs[owner, key] = job
            job.lane.add(job)
        return job

    def discard(self, owner: Hashable, key: Hashable) -> None:
        """Cancel a job and forget it, so that the same work can start afresh."""
        with self._lock:
            job = self._jobs.pop((owner, key), None)
        if job:
            job.cancel()

    def discard_source(self, owner: Hashable, source: str) -> None:
        for key, job in self.active(owner).items():
            if job.source == source:
                self.discard(owner, key)

    def hold(self, owner: Hashable, key: Hashable, reason: str) -> None:
        """Have this work count as cancelled, so that it does not start by itself."""
        job = Job(reason, ANALYSES, lambda progress: None)
        job.error = CancelledError(reason)
        job.finished.set()
        with self._lock:
            self._jobs[owner, key] = job

    def active(self, owner: Hashable) -> dict[Hashable, Job]:
        with self._lock:
            return {
                key: job
                for (whose, key), job in self._jobs.items()
                if whose == owner and not job.finished.is_set()
            }


def _succeeded(job: Job) -> bool:
    return job.finished.is_set() and job.error is None


JOBS = Jobs()
LONG_TRAININGS = Lane(workers=1)
QUICK_TRAININGS = Lane(workers=1)
"""Apart from the long ones, so that one visitor's large corpus holds up no one's toy."""
REPEATED_TRAININGS = Lane(workers=1)
READINGS = Lane(workers=2)
ANALYSES = Lane(workers=2)
DOWNLOADS = Lane(workers=1)
"""One at a time, so that a class that asks for the same vectors fetches them once."""
