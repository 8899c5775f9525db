"""Colours as WS2812 LEDs need them, before brightness and current are limited."""

Glow = tuple[float, float, float]
"""Red, green and blue, each from 0 to 1, in proportion to the light given off."""

DARK: Glow = (0, 0, 0)
RED: Glow = (1, 0, 0)
GREEN: Glow = (0, 1, 0)
BLUE: Glow = (0, 0, 1)
WHITE: Glow = (1, 1, 1)
GOLD: Glow = (1, 0.6, 0)
PURPLE: Glow = (0.5, 0, 1)

_BY_NAME: dict[str, Glow] = {
    "red": RED,
    "orange": (1, 0.25, 0),
    "yellow": (1, 0.75, 0),
    "gold": GOLD,
    "green": GREEN,
    "blue": BLUE,
    "purple": PURPLE,
    "pink": (1, 0.15, 0.4),
    "brown": (0.5, 0.16, 0.03),
    "grey": (0.4, 0.4, 0.4),
}


def named(colour: str) -> Glow:
    """White stands in for what an LED cannot show, such as black."""
    return _BY_NAME.get(colour, WHITE)


def dimmed(glow: Glow, share: float) -> Glow:
    red, green, blue = glow
    return red * share, green * share, blue * share
