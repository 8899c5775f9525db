"""Frames in, moves out, for one game and one set of zones. It has no thread of its own."""

from collections.abc import Sequence

from dicekeeper.table.camera.scoring.session import CameraSession
from dicekeeper.table.camera.scoring.zone_state import Outage, Paused
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.settling import Reader, Rest, RestDetector

LEAST_IN_VIEW = 0.5
"""Of a zone, after the camera has moved."""


class Pipeline:
    """`look` is the slow part, and may run while another thread uses the session."""

    def __init__(self, rest_detector: RestDetector, session: CameraSession) -> None:
        self.rest_detector, self.session = rest_detector, session
        self._frame: Frame | None = None

    @property
    def lost(self) -> bool:
        """The camera has moved so far that the zones may be anywhere."""
        if (frame := self._frame) is None:
            return False
        drawn = (each.zone.area for each in self.session.zones if each.zone.players)
        in_view = (area.share_in_view(self.rest_detector.pose, frame.size) for area in drawn)
        return self.rest_detector.lost or (
            len(self.session.zones) > 1 and min(in_view) < LEAST_IN_VIEW
        )

    def look(self, frame: Frame, reader: Reader) -> list[Rest]:
        self._frame = frame
        self.rest_detector.read_with(reader, self.session.readable_faces)
        return self.rest_detector.see(frame)

    def take(self, rests: Sequence[Rest], paused: Sequence[bool] = ()) -> None:
        """Gives the zones what was seen. Nothing is played before the session catches up."""
        lost = self.lost
        for number, state in enumerate(self.session.zones):
            if state.paused != (pause := lost or bool(paused and paused[number])):
                self.session.send(number, Paused(pause))
        self.session.see(
            rests, self._frame.time if self._frame else 0, self.rest_detector.activities
        )

    def see(self, frame: Frame, reader: Reader) -> None:
        self.take(self.look(frame, reader))
        self.session.catch_up()

    def cut_off(self, paused: Sequence[bool] = ()) -> None:
        """The frames have stopped coming."""
        self.take(self.rest_detector.finish(), paused)
        self.session.send(None, Outage())
