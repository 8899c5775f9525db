"""Hardware at the table, such as the camera and the LEDs."""

from collections.abc import Mapping
from typing import Protocol


class Device(Protocol):
    @property
    def name(self) -> str:
        """Its key in /api/health."""

    def start(self) -> None:
        """Called on the main thread, once pages are being served."""

    def stop(self) -> None: ...

    def health(self) -> Mapping[str, object]:
        """JSON with a `state`, which anyone at the table may read."""
