"""A phone's page sends its camera's frames, one request each."""

import math
import time
from collections import deque
from threading import Condition, Event

from dicekeeper.vision.dice import Image
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.sources.source import Frames, Kind, Source

HANDOVER = 2.0
"""Seconds of silence before another phone may take over."""


class Phone(Source):
    kind = Kind.PHONE
    name = "phone"

    def __init__(self) -> None:
        self._newest: deque[Frame] = deque(maxlen=1)
        self._arrived = Condition()
        self._sender, self._sent_at = "", -math.inf

    def receive(self, image: Image, sender: str) -> bool:
        """False while another phone is sending: two views in turn would never settle."""
        with self._arrived:
            now = time.monotonic()
            if sender != self._sender and now - self._sent_at < HANDOVER:
                return False
            self._sender, self._sent_at = sender, now
            self._newest.append(Frame(image, now))
            self._arrived.notify()
        return True

    def frames(self, stop: Event) -> Frames:
        while not stop.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest, timeout=0.25)
                frame = self._newest.pop() if self._newest else None
            if frame:
                yield frame
