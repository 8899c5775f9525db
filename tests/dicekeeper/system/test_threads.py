import threading
from dataclasses import replace

from dicekeeper.system import threads
from dicekeeper.system.threads import JobQueue, Worker, recent_failures


def test_work_that_raises_is_logged_reported_and_run_again(caplog, monkeypatch):
    runs, resumed, told = [], threading.Event(), []
    monkeypatch.setattr(threads, "failure_listeners", [lambda: told.append(len(runs))])

    def work():
        runs.append(1)
        if len(runs) < 3:
            raise KeyError("hunter2")
        resumed.set()
        worker.sleep()

    worker = Worker("juggler", work)
    worker.start()
    assert resumed.wait(30)
    (failure,) = [each for each in recent_failures() if each.worker == "juggler"]
    worker.stop()
    assert (failure.error, failure.count, told) == ("KeyError", 2, [1, 2])
    assert "hunter2" not in repr(failure)
    assert caplog.text.count("The juggler thread failed") == 2
    assert failure not in recent_failures()


def test_a_failure_is_reported_for_a_minute():
    worker = Worker("juggler", list)
    worker.report(ValueError())
    assert replace(worker.failure, time=worker.failure.time - 55).is_recent
    assert not replace(worker.failure, time=worker.failure.time - 61).is_recent


def test_a_wake_before_the_sleep_is_not_lost_and_counts_once():
    worker = Worker("sleeper", list)
    worker.wake()
    assert [worker.sleep(0), worker.sleep(0)] == [True, False]
    worker.stop()
    assert [worker.sleep(), worker.sleep()] == [True, True]


def test_jobs_run_in_order_and_one_that_raises_stops_no_other():
    queue, done = JobQueue("saving"), []
    for job in (lambda: done.append(1), lambda: 1 / 0, lambda: done.append(3)):
        queue.submit(job)
    queue.wait()
    assert (done, queue.worker.failure.error) == ([1, 3], "ZeroDivisionError")
    queue.stop()


def test_a_full_queue_drops_its_oldest_jobs():
    queue, done = JobQueue("sending", most_waiting=2), []
    begun, go_on = threading.Event(), threading.Event()
    queue.submit(lambda: (begun.set(), go_on.wait()))
    assert begun.wait(30)
    for number in range(5):
        queue.submit(lambda number=number: done.append(number))
    go_on.set()
    queue.wait()
    queue.stop()
    assert (done, queue.dropped) == ([3, 4], 3)
