"""Pixels at the default brightness as letters, so that a test shows the strip that it expects.

Red, green, blue, yellow or white: a capital if fully lit, a small letter if partly. A dot is a
bar's empty track, a stroke is the tick before the beads, and a space is a dark LED.
"""

HUES = {(1, 0, 0): "R", (0, 1, 0): "G", (0, 0, 1): "B", (1, 1, 0): "Y", (1, 1, 1): "W"}


def letter(pixel):
    faint = {0: " ", 3: ".", 21: "|"} if len(set(pixel)) == 1 else {3: "."}
    if sum(pixel) in faint:
        return faint[sum(pixel)]
    hue = HUES.get(tuple(min(level, 1) for level in pixel), "?")
    return hue if max(pixel) == 63 else hue.lower()


def lettered(pixels):
    return "".join(map(letter, pixels))
