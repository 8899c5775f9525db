from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekeeper.firmware_bridge import Display, Gauge, Layout, Place, Seat, Standing
from dicekeeper.firmware_bridge.painting.strip import paint
from tests.firmware_bridge.lettering import lettered
from tests.firmware_bridge.simulator.parts import glyph


def fighter(life=13, bank=8, attack=2, defense=1, gold=3, standing=Standing.PLAYING):
    beads = zip((attack, defense, gold), ("red", "blue", "green"), strict=True)
    upgrades = (Gauge(value, 4, colour, minor=True) for value, colour in beads)
    return Seat((Gauge(life, 20, "red"), Gauge(bank, 30, "green"), *upgrades), standing)


def counter(value, standing=Standing.PLAYING):
    return Seat((Gauge(value, 4, "red"),), standing)


def strip(*seats, tick=2, **layout):
    return lettered(paint(seats, Layout(**layout), tick).pixels)


@pytest.mark.parametrize(
    "expected",
    [
        "  RRRRRRRRRRRRR....... GGGGGGGG......................| R r     B       G g G    ",
        "  RRRRRRRRRRRRR....... GGGGGGg.................|Rr  B   GgG ",
        " RRRRRRr... Gg...|Rr  B   GgG ",
        " RRRr.. g..|RBG",
        " RRRr. g..",
        " RRr.",
        "Rr",
    ],
    ids=len,
)
def test_gauges_shrink_and_then_drop_out_as_the_strip_gets_shorter(expected):
    assert strip(fighter(), leds=len(expected)) == expected


@pytest.mark.parametrize("leds", [1, 3, 7, 15, 30, 60])
@pytest.mark.parametrize("brightness", [5, 25])
def test_the_first_point_lost_and_the_last_point_left_both_show(leds, brightness):
    layout = Layout(leds=leds, brightness=brightness)
    full, scratched, dying, dead = (paint((fighter(life),), layout) for life in (20, 19, 1, 0))
    assert full != scratched
    assert dying != dead


def test_each_point_of_life_lost_dims_the_default_strip():
    scenes = [(fighter(life), fighter()) for life in range(21)]
    light = [sum(paint(scene, Layout()).rgb) for scene in scenes]
    assert all(less < more for less, more in pairwise(light))


def test_values_beyond_a_gauge_fill_or_empty_it():
    assert strip(counter(99), counter(-3), leds=10) == " RRRR ...."


def test_an_upgrade_with_one_led_winks_its_value():
    def last_three(tick):
        return strip(fighter(attack=2, defense=1, gold=3), leds=15, tick=tick)[-3:]

    over_five_seconds = zip(*map(last_three, range(40)), strict=True)
    assert ["".join(led).count("  ") for led in over_five_seconds] == [2, 0, 3]


def test_the_cue_pulses_for_whoever_must_act():
    seats = counter(2, Standing.TO_ACT), counter(3)
    assert strip(*seats, leds=10, tick=0) == "WRR.. RRR."
    assert strip(*seats, leds=10, tick=4) == "wRR.. RRR."


def test_with_no_led_to_spare_the_gauge_itself_is_the_cue():
    seats = counter(4, Standing.TO_ACT), counter(4)
    assert strip(*seats, leds=4, tick=4) == "rrRR"


def test_with_no_gauges_the_whole_stretch_is_the_cue():
    seats = Seat((), Standing.TO_ACT), Seat(())
    reds = [paint(seats, Layout(leds=4), tick).rgb[::3] for tick in (0, 4)]
    assert reds == [bytes([25, 25, 1, 1]), bytes([12, 12, 1, 1])]


def test_the_winner_is_a_golden_chase_and_the_fallen_are_an_ember():
    seats = counter(1, Standing.WINNER), counter(0, Standing.OUT)
    assert strip(*seats, leds=12, tick=0) == "YyyYyy     r"
    assert strip(*seats, leds=12, tick=2) == "yYyyYy     r"


def test_with_no_game_the_strip_shows_that_it_works():
    assert strip(leds=11) == "w    w    w"


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ({}, " R... RRR."),
        ({"reverse": True}, ".RRR ...R "),
        ({"turn": 2}, "R. R... RR"),
        ({"places": [Place(player=1)]}, " RRRRRR.. "),
        ({"places": [Place(player=1), Place(player=0), Place(player=5)]}, " RRR. R..."),
        (
            {"places": [Place(player=0, first=0, last=3), Place(player=1, first=9, last=6)]},
            "R...  .RRR",
        ),
    ],
)
def test_the_layout_says_where_each_player_is(layout, expected):
    assert strip(counter(1), counter(3), leds=10, **layout) == expected


@pytest.mark.parametrize(
    ("display", "life", "bank", "expected"),
    [
        (Display.TM1637, 20, 7, "20. 7"),
        (Display.TM1637, -3, 30, "-3.30"),
        (Display.TM1637, 120, 7, " 120"),
        (Display.TM1637, -1000, 7, "----"),
        (Display.MAX7219, 120, 7, " 120.   7"),
    ],
)
def test_digits_show_the_first_two_gauges(display, life, bank, expected):
    (digits,) = paint((fighter(life, bank),), Layout(display=display)).readouts
    assert "".join(glyph(digit, "abcdefg.") for digit in digits) == expected


gauges = st.builds(
    Gauge,
    st.integers(-50, 200),
    st.integers(0, 150),
    st.sampled_from(["red", "white", "yellow", "black"]),
    st.booleans(),
)
seats = st.builds(Seat, st.lists(gauges, max_size=7).map(tuple), st.sampled_from(Standing))


@given(
    scene=st.lists(seats, max_size=10).map(tuple),
    leds=st.integers(1, 350),
    brightness=st.integers(5, 100),
    display=st.sampled_from(Display),
    flashing=st.frozensets(st.integers(0, 9)),
)
def test_any_game_fits_any_strip_within_its_brightness_and_a_usb_port(
    scene, leds, brightness, display, flashing
):
    picture = paint(scene, Layout(leds=leds, brightness=brightness, display=display), 0, flashing)
    each_display = {Display.NONE: 0, Display.TM1637: 25, Display.MAX7219: 40}[display]
    drawn = leds + sum(picture.rgb) * 20 / 255 + each_display * len(picture.readouts)
    assert len(picture.pixels) == leds
    assert max(picture.rgb) <= 2.55 * brightness + 1e-9
    assert drawn <= 400


def test_dimming_for_current_is_reported():
    def white_flash(**layout):
        return paint((counter(1),), Layout(brightness=100, **layout), 0, frozenset([0]))

    # 60 mA go to the LEDs' chips, and 340 are shared by 180 channels of 20 mA: 255 * 340 / 3600.
    on_usb, on_a_supply = white_flash(), white_flash(milliamps=4000)
    assert (set(on_usb.rgb), on_usb.dimmed_for_current) == ({24}, True)
    assert (set(on_a_supply.rgb), on_a_supply.dimmed_for_current) == ({255}, False)
