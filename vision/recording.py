"""The last seconds of a live camera as a video, so that a fault at a real table can be replayed.

The picture is left as it was. A band below it shows people the zones and the decisions, and a
`free` box at the end of the MP4 file holds the same for `dicekeeper read`.
"""

import struct
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, NamedTuple

import cv2
import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from dicekeeper.vision.annotate import FONT, SURE, UNSURE, plain
from dicekeeper.vision.dice import Box, Image
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.pictures import shrunk
from dicekeeper.vision.settling import Area, Pose

SECONDS, MOST_BYTES, LONGEST_SIDE = 20, 48 * 2**20, 1920
RATE, BAND = 30, 176

_MARK = b"dicekeeper recording"
_LONGEST_NOTES = 2**20


class Decided(BaseModel):
    """What the table made of a throw."""

    time: FiniteFloat
    words: str
    dice: list[tuple[Box, str, bool]] = []
    """Each die's place, its account, and whether it is in the roll."""


class Notes(BaseModel):
    format: Literal[1] = 1
    height: Annotated[int, Field(gt=0)]
    """Of the picture above the band."""
    times: dict[int, FiniteFloat]
    """For each frame that the table saw, when it did. The others only fill the time between."""
    zones: Annotated[list[Area], Field(min_length=1, max_length=16)]
    tilt: Annotated[float, Field(ge=0, le=90)] | None = None
    decisions: list[Decided] = []


class _Kept(NamedTuple):
    time: float
    jpeg: bytes
    pose: Pose


class Recorder:
    """Keeps frames in memory only. One thread adds, and any may ask for the video."""

    def __init__(self) -> None:
        self._kept: deque[_Kept] = deque()
        self._bytes = 0
        self._size = (0, 0)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._kept)

    def add(self, frame: Frame, pose: Pose, *, unchanged: bool = False) -> None:
        """An unchanged frame costs nothing: it shares the picture of the one before."""
        goes_on = bool(self._kept) and frame.size == self._size and frame.time > self._kept[-1].time
        if unchanged and goes_on:
            jpeg = self._kept[-1].jpeg
        else:
            quality = cv2.IMWRITE_JPEG_QUALITY, 85
            jpeg = cv2.imencode(".jpg", shrunk(frame.image, LONGEST_SIDE), quality)[1].tobytes()
        with self._lock:
            self._size = frame.size
            while self._kept and not goes_on:
                self._forget_oldest()
            self._bytes += 0 if unchanged and goes_on else len(jpeg)
            self._kept.append(_Kept(frame.time, jpeg, pose))
            while self._bytes > MOST_BYTES or frame.time - self._kept[0].time > SECONDS:
                self._forget_oldest()

    def video(
        self, zones: Sequence[Area], decisions: Sequence[Decided], tilt: float | None
    ) -> bytes:
        """An MP4 file. `decisions` are on the frames' clock, and in the frames' pixels."""
        with self._lock:
            kept, size = list(self._kept), self._size
        start, shown = kept[0].time, _decoded(kept[0].jpeg)
        since = (each.model_copy(update={"time": each.time - start}) for each in decisions)
        notes = Notes(
            height=len(shown),
            times={},
            zones=[zone.as_seen(kept[0].pose, size) for zone in zones],
            tilt=tilt,
            decisions=sorted((each for each in since if each.time >= 0), key=lambda d: d.time),
        )
        with TemporaryDirectory() as folder:
            path = Path(folder, "recording.mp4")
            shape = shown.shape[1], len(shown) + BAND
            writer, written = (
                cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), RATE, shape),
                0,
            )
            for each in kept:
                while written < round((each.time - start) * RATE):
                    writer.write(shown)
                    written += 1
                notes.times[written] = second = each.time - start
                picture = _decoded(each.jpeg)
                shown = np.vstack([picture, _band(notes, second, size, picture.shape[1])])
                writer.write(shown)
                written += 1
            writer.release()
            body = notes.model_dump_json().encode()
            body += struct.pack(">I", len(body)) + _MARK
            return path.read_bytes() + struct.pack(">I4s", len(body) + 8, b"free") + body

    def _forget_oldest(self) -> None:
        oldest = self._kept.popleft()
        if not self._kept or self._kept[0].jpeg is not oldest.jpeg:
            self._bytes -= len(oldest.jpeg)


def notes_of(path: Path) -> Notes | None:
    """None for any other video."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _LONGEST_NOTES))
        tail = file.read()
    if not tail.endswith(_MARK):
        return None
    body, length = tail[: -len(_MARK) - 4], tail[-len(_MARK) - 4 : -len(_MARK)]
    try:
        return Notes.model_validate_json(body[-int.from_bytes(length) :])
    except ValidationError:
        return None


def _decoded(jpeg: bytes) -> Image:
    """With even sides, as the codec needs."""
    picture = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), np.uint8)
    return picture[: len(picture) // 2 * 2, : picture.shape[1] // 2 * 2]


def _band(notes: Notes, second: float, size: tuple[int, int], width: int) -> Image:
    """A map of the table, and the latest decision in words."""
    band = np.full((BAND, width, 3), 24, np.uint8)
    scale = min((BAND - 1) / size[1], 0.4 * width / size[0])

    def outline(edges: Sequence[float], colour: tuple[int, int, int]) -> None:
        left, top, right, bottom = (round(edge * scale) for edge in edges)
        cv2.rectangle(band, (left, top), (right, bottom), colour)

    for zone in notes.zones:
        outline(np.multiply(zone, size * 2).tolist(), (200, 200, 200))
    lines = [f"{second:.2f} s"]
    for decision in [each for each in notes.decisions if each.time <= second][-1:]:
        lines.append(f"At {decision.time:.2f} s: {decision.words}")
        for box, account, in_the_roll in sorted(decision.dice, key=lambda die: not die[2]):
            outline(box, SURE if in_the_roll else UNSURE)
            lines.append(account)
    for number, line in enumerate(lines):
        place = round(size[0] * scale) + 12, 17 * (number + 1)
        cv2.putText(band, plain(line), place, FONT, 0.45, (235, 235, 235), 1, cv2.LINE_AA)
    return band
