"""The camera at the table: it turns settled dice into moves, and asks when it is in doubt."""

from dicekeeper.table.camera.camera import Camera

__all__ = ["Camera"]
