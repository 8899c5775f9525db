"""The camera as the rest of the table sees it."""

import logging
import time
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from threading import RLock

from engine.refusals import IllegalMove, Malformed
from engine.text import Text
from table.camera import questions
from table.camera.follower import Follower
from table.camera.settings import CameraSettings
from table.camera.view import TOPIC, View
from table.camera.watcher import Watcher
from table.refusals import Stale
from table.table import Table
from vision.dice import Image
from vision.frames import Frame
from vision.sources import Kind, Source
from vision.sources.phone import Phone

TESTING_FOR = 120.0
"""Seconds, in case someone walks away from the set-up page."""

log = logging.getLogger(__name__)


class Camera:
    """Safe to call from any thread. `source` is for this run only, and None is the usual one."""

    name = "camera"

    def __init__(self, table: Table, source: str | None = None) -> None:
        self._table = table
        self.settings = table.settings.load(CameraSettings)
        self._words = source
        self._lock = RLock()
        self._running = False
        self._watcher: Watcher | None = None
        self._watch(self._remembered() if source is None else self.settings.source_for(source))

    def start(self) -> None:
        with self._lock:
            self._running = True
            if self._watcher:
                self._watcher.feed.source.ask_permission()
                self._watcher.start()

    def stop(self) -> None:
        with self._lock:
            self._running = False
            self._watch(None)

    def health(self) -> Mapping[str, object]:
        view = self.view
        width, height = view.size or (None, None)
        return {
            "state": view.status.value,
            "source": view.name or None,
            "kind": view.kind,
            "simulated": view.kind is Kind.PRACTICE,
            "trouble": view.trouble,
            "width": width,
            "height": height,
            "fps": view.rate,
        }

    @property
    def view(self) -> View:
        watcher = self._watcher
        return watcher.view if watcher else View()

    @property
    def frame(self) -> Frame | None:
        watcher = self._watcher
        return watcher.feed.newest if watcher else None

    def set_up(self, changes: Mapping[str, object]) -> None:
        """Changes some of the settings, and remembers them."""
        with self._lock:
            before = self.settings
            settings = CameraSettings.parse({**before.as_json(), **changes}, Text("The set-up"))
            words = settings.source if "source" in changes else self._words
            reopen = "source" in changes or (
                self.view.kind is Kind.WEBCAM
                and (settings.backend, settings.size) != (before.backend, before.size)
            )
            source = settings.source_for(words) if reopen else None
            self._table.settings.save(settings)
            self.settings, self._words = settings, words
            if reopen:
                self._watch(source)
            elif self._watcher:
                self._watcher.settings = settings
        self._table.signals.send(TOPIC)

    def test_throws(self, *, testing: bool) -> None:
        """While testing, dice are read and not scored."""
        if watcher := self._watcher:
            watcher.testing_until = time.monotonic() + TESTING_FOR if testing else 0

    def receive(self, image: Image, sender: str) -> None:
        """A frame from the phone's page."""
        watcher = self._watcher
        if watcher is None or not isinstance(phone := watcher.feed.source, Phone):
            raise Stale(Text("The table is using another camera. Choose “A phone” in its set-up."))
        if not phone.receive(image, sender):
            raise Stale(Text("Another phone is the camera. Stop it there first."))

    def tell(self, question: int, slot: int, face: str | None) -> None:
        with self._interrupted() as follower:
            questions.tell(follower.keeper, question, slot, face)

    def accept(self, question: int, player: int) -> None:
        with self._interrupted() as follower:
            questions.accept(follower.keeper, question, player)

    def dismiss(self, question: int) -> None:
        with self._interrupted() as follower:
            questions.pitch_of(follower.keeper, question).close()

    def read_as_they_lie(self, player: int) -> None:
        with self._interrupted() as follower:
            questions.read_as_they_lie(follower.keeper, player)

    def throw_practice_dice(self, player: int, again: Collection[int] = ()) -> None:
        with self._interrupted() as follower:
            if follower.hands is None:
                raise IllegalMove(Text("Only the practice camera throws its own dice."))
            follower.hands.throw(player, again)

    def follow_trackers(self, players: Collection[int]) -> None:
        """Sets these players' totals to what their tracker dice show."""
        game = self._table.current
        notes = [each for each in self.view.disagreements if each.tracker.player in players]
        if game is None or not notes:
            raise Stale(Text("The trackers and the game agree already."))
        self._table.play_together(game.id, [each.override for each in notes])

    def _interrupted(self) -> AbstractContextManager[Follower]:
        if (watcher := self._watcher) is None:
            raise Stale(Text("There is no camera. Choose one in the camera's set-up."))
        return watcher.interrupted()

    def _remembered(self) -> Source | None:
        try:
            return self.settings.source_for()
        except Malformed as refusal:
            log.warning("%s", refusal)
            return None

    def _watch(self, source: Source | None) -> None:
        if self._watcher:
            self._watcher.stop()
        self._watcher = Watcher(self._table, source, self.settings) if source else None
        if self._watcher and self._running:
            self._watcher.start()
