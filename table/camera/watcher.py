"""The thread that watches one source."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Event, Lock, Thread

from engine.refusals import Refusal
from engine.text import Text
from table.camera.follower import Follower, Lookout
from table.camera.questions import questions
from table.camera.settings import CameraSettings
from table.camera.view import TOPIC, Status, View
from table.camera.viewing import Viewing
from table.camera.zones import zones_for
from table.refusals import Stale
from table.table import Table
from vision.settling import Reader
from vision.sources import Feed, Kind, Source
from vision.sources.practice import Practice

PATIENCE = 0.05
"""Seconds to wait for a frame before seeing to the game."""
AFTER_A_FAULT = 2.0

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, table: Table, source: Source, settings: CameraSettings) -> None:
        self.settings = settings
        self.feed = Feed(source)
        self.view = View(Status.OPENING, source.kind, source.name)
        self.testing_until = 0.0
        self._table = table
        self._follower: Follower | None = None
        self._follows: tuple[CameraSettings, bool] | None = None
        self._viewing = Viewing()
        self._lock = Lock()
        self._stop = Event()
        self._thread = Thread(target=self._watch, name="camera", daemon=True)

    def start(self) -> None:
        self.feed.start()
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()
        self.feed.stop()
        if self._follower:
            self._follower.close()

    @contextmanager
    def interrupted(self) -> Iterator[Follower]:
        """For a tap, which has had its effect on the game by the time that this ends."""
        with self._lock:
            follower = self._follower
            if follower is None or follower.outdated:
                raise Stale(Text("The camera is not ready yet. Try again in a moment."))
            follower.catch_up()
            yield follower
            follower.catch_up()
            self._show(self.view, follower)

    def _watch(self) -> None:
        while not self._stop.is_set():
            try:
                self._step(self._table.reading.reader())
            except Refusal as refusal:
                self._fail(refusal.text)
            except Exception:
                # Play goes on by hand, and the next frame gets a fresh start.
                log.exception("The camera failed on a frame.")
                self._fail(Text("Reading failed. The terminal has the details."))

    def _step(self, reader: Reader) -> None:
        with self._lock:
            follower = self._following(reader)
            wanted = self._wants_a_frame(follower)
        frame = self.feed.take(PATIENCE) if wanted else None
        if not wanted:
            self._stop.wait(PATIENCE)
        if frame and self._follows and self._follows[1] != self._upright():
            with self._lock:
                follower = self._following(reader)
        rests = follower.look(frame, reader) if frame else []
        with self._lock:
            testing = follower.hands is None and time.monotonic() < self.testing_until
            for pitch in follower.keeper.pitches:
                if follower.hands is None:
                    pitch.muted = testing
                if self.feed.ended or self.feed.trouble:
                    pitch.stop_waiting()
            follower.catch_up(rests)
            view = replace(self.view, fault=None, testing=testing)
            self._show(self._viewing.of_dice(view, frame, follower) if frame else view, follower)

    def _following(self, reader: Reader) -> Follower:
        """A new follower for each game, and whenever the zones change."""
        old, source = self._follower, self.feed.source
        settings, upright = follows = self.settings, self._upright()
        if old and not old.outdated and follows == self._follows:
            return old
        game = self._table.current
        zones = zones_for(game.game if game else None, settings, source.kind, upright=upright)
        lookout = old.lookout if old and old.lookout.zones == zones else Lookout(zones, reader)
        self._follows = follows
        if old and not old.outdated and lookout is old.lookout:
            old.keeper.cup = settings.cup
            return old
        if old:
            old.close()
            if old.outdated and source.rewind():
                self.feed.stop()
                self.feed, lookout = Feed(source), Lookout(zones, reader)
                self.feed.start()
        practice = source if isinstance(source, Practice) else None
        self._follower = Follower(self._table, game, lookout, cup=settings.cup, practice=practice)
        return self._follower

    def _upright(self) -> bool:
        frame = self.feed.newest
        if frame is None or frame.photo:
            return bool(self._follows and self._follows[1])
        width, height = frame.size
        return height > width

    def _wants_a_frame(self, follower: Follower) -> bool:
        """A recording waits for the game, so that none of its rolls is lost."""
        kind, keeper = self.feed.source.kind, follower.keeper
        if kind is Kind.FOLDER and any(questions(keeper)):
            return False
        return not kind.recorded or bool(keeper.umpire.asks)

    def _show(self, view: View, follower: Follower) -> None:
        view = self._viewing.of_source(view, self.feed)
        trackers = self.settings.trackers
        self._publish(self._viewing.of_play(view, self.feed, follower, trackers=trackers))

    def _publish(self, view: View) -> None:
        if view != self.view:
            self.view = view
            self._table.signals.send(TOPIC)

    def _fail(self, fault: Text) -> None:
        with self._lock:
            if self._follower:
                self._follower.close()
            self._follower, source = None, self.feed.source
            self._publish(View(Status.OFFLINE, source.kind, source.name, fault=fault))
        self._stop.wait(AFTER_A_FAULT)
