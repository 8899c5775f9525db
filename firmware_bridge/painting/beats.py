"""Everything that moves on the strip does so in beats, so that few frames need sending."""

BEATS_PER_SECOND = 8


def blink_is_on(beat: int) -> bool:
    """Half a second on, half a second off."""
    return beat % BEATS_PER_SECOND < BEATS_PER_SECOND // 2
