"""Network cameras: MJPEG over HTTP, RTSP and the like."""

import time
from threading import Event
from urllib.parse import urlsplit

import cv2

from dicekeeper.vision.frames import Frame
from dicekeeper.vision.sources.capture import capturing, images_of
from dicekeeper.vision.sources.source import BadSource, CameraLost, Frames, Kind, Source, Trouble

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "udp", "tcp")
_SETTINGS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, 4_000),
    # Each further decoding thread holds back one frame.
    *(cv2.CAP_PROP_N_THREADS, 1),
)


class Stream(Source):
    kind = Kind.STREAM

    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address)
            host, port = parts.hostname, parts.port
        except ValueError:
            host = None
        if not host or parts.scheme not in SCHEMES:
            raise BadSource(
                "The camera's address cannot be understood. "
                "It should look like http://192.168.1.20:8080/video or rtsp://192.168.1.20/live."
            )
        self._address = parts.scheme + address[len(parts.scheme) :]
        # Cameras take passwords in the path and the query too.
        self.name = f"{parts.scheme}://{host}{f':{port}' if port else ''}"

    def frames(self, stop: Event) -> Frames:
        with capturing(self._address, cv2.CAP_FFMPEG, _SETTINGS) as capture:
            if not capture.isOpened():
                raise CameraLost(Trouble.UNREACHABLE)
            for image in images_of(capture):
                yield Frame(image, time.monotonic())
        raise CameraLost(Trouble.CUT_OFF)
