"""Colours and blinking, before brightness and current are limited."""

Colour = tuple[float, float, float]
"""Red, green and blue, each from 0 to 1, in proportion to the light given off."""

DARK: Colour = (0, 0, 0)
RED: Colour = (1, 0, 0)
GREEN: Colour = (0, 1, 0)
BLUE: Colour = (0, 0, 1)
WHITE: Colour = (1, 1, 1)
GOLD: Colour = (1, 0.6, 0)
PURPLE: Colour = (0.5, 0, 1)

_BY_NAME: dict[str, Colour] = {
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


def named(colour: str) -> Colour:
    """White stands in for what an LED cannot show, such as black."""
    return _BY_NAME.get(colour, WHITE)


def dimmed(colour: Colour, share: float) -> Colour:
    red, green, blue = colour
    return red * share, green * share, blue * share


TICKS_PER_SECOND = 8
"""Animations move only at a tick, so that few frames need sending."""


def blink_is_on(tick: int) -> bool:
    """Half a second on, half a second off."""
    return tick % TICKS_PER_SECOND < TICKS_PER_SECOND // 2
