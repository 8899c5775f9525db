"""Background threads. An exception in one is logged and reported, and its work goes on."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS, SLOWEST_RETRY_SECONDS = 0.25, 8.0
REPORTED_FOR_SECONDS = 60.0

failure_listeners: list[Callable[[], None]] = []
"""Each is called after every failure, on the thread that failed."""


@dataclass(frozen=True)
class Failure:
    worker: str
    error: str
    """Only the type of the exception, since its message may hold a password."""
    count: int
    """How often this worker has failed, with no quiet minute in between."""
    time: float

    @property
    def is_recent(self) -> bool:
        return time.time() - self.time < REPORTED_FOR_SECONDS


def recent_failures() -> list[Failure]:
    """The latest of each running worker that has failed in the last minute."""
    workers = (thread for thread in threading.enumerate() if isinstance(thread, Worker))
    return [failure for worker in workers if (failure := worker.failure)]


class Worker(threading.Thread):
    """Runs `work` until it returns. If it raises, it is run again after a pause that grows.

    Work that lasts should loop until `stopping` is set, and wait in `sleep`.
    """

    def __init__(self, name: str, work: Callable[[], object]) -> None:
        super().__init__(name=name, daemon=True)
        self.stopping = threading.Event()
        self._work = work
        self._woken = threading.Event()
        self._failure: Failure | None = None

    @property
    def failure(self) -> Failure | None:
        """The latest, if it was in the last minute."""
        failure = self._failure
        return failure if failure and failure.is_recent else None

    def run(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self.stopping.is_set():
            try:
                self._work()
            except Exception as error:
                again = self.failure is not None
                pause = min(2 * pause, SLOWEST_RETRY_SECONDS) if again else FIRST_RETRY_SECONDS
                self.report(error)
                self.stopping.wait(pause)
            else:
                return

    def report(self, error: Exception) -> None:
        """Also for work that catches an exception itself, to go on without a new start."""
        logger.error("The %s thread failed, and goes on.", self.name, exc_info=error)
        count = 1 + (earlier.count if (earlier := self.failure) else 0)
        self._failure = Failure(self.name, type(error).__name__, count, time.time())
        for listener in tuple(failure_listeners):
            listener()

    def sleep(self, seconds: float | None = None) -> bool:
        """True if `wake` or `stop` ended it. A call of either since the last sleep counts too."""
        if self.stopping.is_set():
            return True
        woken = self._woken.wait(seconds)
        if woken:
            self._woken.clear()
        return woken

    def wake(self) -> None:
        self._woken.set()

    def stop(self, timeout: float | None = None) -> None:
        """Asks the work to end, and waits for that."""
        self.stopping.set()
        self._woken.set()
        if self.is_alive() and self is not threading.current_thread():
            self.join(timeout)


class JobQueue:
    """Runs jobs in order on a worker of its own. A job that raises is reported, and not retried.

    With `most_waiting`, a full queue drops its oldest job to take a new one.
    """

    def __init__(self, name: str, most_waiting: int | None = None) -> None:
        self.worker = Worker(name, self._run_jobs)
        self.dropped = 0
        self._jobs: deque[Callable[[], object]] = deque(maxlen=most_waiting)
        self._submitted = self._finished = 0
        self._changed = threading.Condition()

    def submit(self, job: Callable[[], object]) -> None:
        """Returns at once."""
        with self._changed:
            if self.worker.stopping.is_set():
                return
            if self.worker.ident is None:
                self.worker.start()
            self.dropped += len(self._jobs) == self._jobs.maxlen
            self._jobs.append(job)
            self._submitted += 1
        self.worker.wake()

    def wait(self) -> None:
        """Until the jobs that were submitted so far have run. A job must not call this."""
        with self._changed:
            due, stopped = self._submitted, self.worker.stopping.is_set
            self._changed.wait_for(lambda: self._finished + self.dropped >= due or stopped())

    def stop(self, timeout: float | None = None) -> None:
        """Drops the jobs that have not begun."""
        self.worker.stop(timeout)
        with self._changed:
            self._changed.notify_all()

    def _run_jobs(self) -> None:
        while not self.worker.stopping.is_set():
            with self._changed:
                job = self._jobs.popleft() if self._jobs else None
            if job is None:
                self.worker.sleep()
                continue
            try:
                job()
            except Exception as error:
                self.worker.report(error)
            with self._changed:
                self._finished += 1
                self._changed.notify_all()
