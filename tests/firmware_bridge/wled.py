"""What WLED makes of serial bytes: Adalight frames, and one-byte commands between them."""

COMMANDS = b"ILOlov{\xc9\xb0\xb1\xb2\xb3\xb4\xb5\xb6\xb7"


class Wled:
    def __init__(self):
        self.shown = []
        self.commands = b""
        self._parser = self._parse()
        next(self._parser)

    def feed(self, data):
        for byte in data:
            self._parser.send(byte)
        return self

    def _parse(self):
        while True:
            first = yield
            if first in COMMANDS:
                self.commands += bytes([first])
            if first != ord("A") or (yield) != ord("d") or (yield) != ord("a"):
                continue
            high, low, check = (yield), (yield), (yield)
            if check != high ^ low ^ 0x55:
                continue
            pixels = []
            while len(pixels) <= high * 256 + low:
                pixels.append(((yield), (yield), (yield)))
            self.shown.append(tuple(pixels))
