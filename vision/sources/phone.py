"""A phone's page sends its camera's frames, one request each."""

import time
from collections import deque
from threading import Condition, Event

from vision.dice import Image
from vision.frames import Frame
from vision.sources.source import Frames, Kind, Source


class Phone(Source):
    kind = Kind.PHONE
    name = "phone"

    def __init__(self) -> None:
        self._newest: deque[Frame] = deque(maxlen=1)
        self._arrived = Condition()

    def receive(self, image: Image) -> None:
        with self._arrived:
            self._newest.append(Frame(image, time.monotonic()))
            self._arrived.notify()

    def frames(self, stop: Event) -> Frames:
        while not stop.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest, timeout=0.25)
                frame = self._newest.pop() if self._newest else None
            if frame:
                yield frame
