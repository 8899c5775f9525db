"""What is known of how one camera sees the table."""


class Viewpoint:
    """`tilt` is in degrees off vertical, looking from the picture's bottom edge."""

    def __init__(self, tilt: float | None = None) -> None:
        self.tilt = self._given = tilt
        self.mirrored = False

    def forget(self) -> None:
        self.tilt, self.mirrored = self._given, False
