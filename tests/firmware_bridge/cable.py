"""A pseudo-terminal in place of a USB cable: the bridge opens `port`, the test has the far end."""

import os
import time
from contextlib import suppress

import pytest


class Cable:
    def __init__(self, name):
        tty = pytest.importorskip("tty", reason="These tests need pseudo-terminals.")
        self.board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self.board_end, False)
        # Behind a name that goes with it, or the bridge would reopen whoever gets its number next.
        self._name = name
        self._name.symlink_to(os.ttyname(self._host_end))
        self.port = str(name)
        self._received = b""
        self._plugged = True

    def received(self):
        """Everything that the host has written so far."""
        with suppress(BlockingIOError):
            self._received += os.read(self.board_end, 1 << 16)
        return self._received

    def say(self, data):
        with suppress(BlockingIOError):
            os.write(self.board_end, data)

    def unplug(self):
        if self._plugged:
            self._plugged = False
            self._name.unlink()
            os.close(self.board_end)
            os.close(self._host_end)


def eventually(look, expected=True, *, seconds=60):
    """Waits generously: how fast things happen is the benchmark's business."""
    deadline = time.monotonic() + seconds
    while (seen := look()) != expected and time.monotonic() < deadline:
        time.sleep(0.02)
    assert seen == expected
