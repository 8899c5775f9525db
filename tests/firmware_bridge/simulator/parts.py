"""The parts on the board's pins, after their data sheets. They see levels and time, no more."""

NANOSECONDS_PER_CYCLE = 62.5

GLYPHS = {
    "abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4", "acdfg": "5",
    "acdefg": "6", "abc": "7", "abcdefg": "8", "abcdfg": "9", "g": "-", "": " ", "abefg": "P",
}  # fmt: skip


def glyph(byte, segments_from_bit_0):
    lit = {segment for bit, segment in enumerate(segments_from_bit_0) if byte >> bit & 1}
    return GLYPHS.get("".join(sorted(lit - {"."})), "?") + ("." if "." in lit else "")


def as_bytes(bits):
    return [int("".join(map(str, bits[at : at + 8])), 2) for at in range(0, len(bits), 8)]


class Ws2812:
    """Pulse widths are held to what both the old and the new data sheet allow."""

    def __init__(self):
        self.pixels = []
        self.history = []
        self.faults = []
        self._bits = []
        self._level = 0
        self._since = 0

    def see(self, cycle, level):
        lasted = (cycle - self._since) * NANOSECONDS_PER_CYCLE
        if not self._level and self._bits and lasted >= 280_000:
            self._latch()
        if level == self._level:
            return
        if self._level:
            if not (250 <= lasted <= 380 or 650 <= lasted <= 950):
                self.faults.append(f"high for {lasted} ns")
            self._bits.append(int(lasted > 500))
        elif self._bits and not 300 <= lasted <= 5_000:
            self.faults.append(f"low for {lasted} ns")
        self._level, self._since = level, cycle

    def _latch(self):
        if len(self._bits) % 24:
            self.faults.append(f"{len(self._bits)} bits")
        levels = as_bytes(self._bits)
        fresh = list(zip(levels[1::3], levels[::3], levels[2::3], strict=False))
        self.pixels = fresh + self.pixels[len(fresh) :]
        self.history.append(self.pixels)
        self._bits = []


class Tm1637:
    def __init__(self):
        self._memory = [0] * 4
        self._on = self._counts_up = False
        self._bits = None
        self._clock = self._data = 1

    @property
    def text(self):
        return "".join(glyph(byte, "abcdefg.") for byte in self._memory) if self._on else ""

    def see(self, clock, data):
        if clock and self._clock and data != self._data:
            if data and self._bits:
                self._obey()
            self._bits = None if data else []
        elif clock and not self._clock and self._bits is not None:
            self._bits.append(data)
        self._clock, self._data = clock, data

    def _obey(self):
        # Lowest bit first, and a ninth clock for the acknowledgement.
        starts = range(0, len(self._bits) - 8, 9)
        command, *values = [as_bytes(self._bits[at : at + 8][::-1])[0] for at in starts] or [0]
        if command >> 6 == 0b01:
            self._counts_up = command == 0x40
        elif command >> 6 == 0b10:
            self._on = bool(command & 0x08)
        elif command == 0xC0 and self._counts_up:
            self._memory = values + self._memory[len(values) :]


class Max7219Chain:
    def __init__(self, chips):
        self._registers = [{} for _ in range(chips)]
        self._shifted = 0
        self._clock = self._load = 0

    def text(self, chip):
        registers = self._registers[chip]
        raw_segments_on_all_digits = {0x09: 0, 0x0B: 7, 0x0C: 1, 0x0F: 0}
        if any(registers.get(key) != value for key, value in raw_segments_on_all_digits.items()):
            return ""
        return "".join(glyph(registers.get(digit, 0), "gfedcba.") for digit in range(8, 0, -1))

    def see(self, clock, data, load):
        if clock and not self._clock:
            self._shifted = (self._shifted << 1 | data) % (1 << 16 * len(self._registers))
        if load and not self._load:
            for chip, registers in enumerate(self._registers):
                word = self._shifted >> 16 * chip
                registers[word >> 8 & 0x0F] = word & 0xFF
        self._clock, self._load = clock, load
