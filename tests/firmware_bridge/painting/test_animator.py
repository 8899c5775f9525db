import pytest

from dicekeeper.firmware_bridge import Gauge, Layout, Pattern, Seat
from dicekeeper.firmware_bridge.painting.animator import Animator
from tests.firmware_bridge.lettering import lettered

SCENE = (Seat((Gauge(2, 4, "red"),)),) * 2
LAYOUT = Layout(leds=10)
CALM = " RR.. RR.."


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def animator(clock):
    animator = Animator(clock)
    animator.show(SCENE)
    return animator


def film(animator, clock, seconds, layout=LAYOUT, board=None):
    for clock.now in seconds:
        yield lettered(animator.picture(layout, board).pixels)


def test_a_hurt_player_flashes_twice_even_if_the_next_move_follows_at_once(animator, clock):
    animator.show(SCENE, hurt=[1])
    animator.show(SCENE)
    flash = " RR..WWWWW"
    assert list(film(animator, clock, [0, 0.2, 0.4, 0.6, 9])) == [flash, CALM, flash, CALM, CALM]


def test_the_test_pattern_is_red_green_blue_and_a_ruler_and_then_the_game_is_back(animator, clock):
    animator.play(Pattern.TEST)
    assert list(film(animator, clock, [0, 1, 2, 3], Layout(leds=12))) == [
        "R" * 12,
        "G" * 12,
        "B" * 12,
        "GwwwwwwwwBwR",
    ]
    assert list(film(animator, clock, [9])) == [CALM]


def test_only_the_board_that_is_asked_for_blinks_purple(animator, clock):
    animator.play(Pattern.IDENTIFY, board=2)
    assert set(animator.picture(LAYOUT, 2).pixels) == {(31, 0, 63)}
    assert list(film(animator, clock, [0.5, 4], board=2)) == [" " * 10, CALM]
    assert list(film(animator, clock, [0], board=1)) == [CALM]
