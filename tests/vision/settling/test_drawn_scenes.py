"""Drawn scenes through the shipped models."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from dicekeeper.bench.live.clips import DrawnScene
from dicekeeper.vision.dice import Box, Die
from dicekeeper.vision.frames import Frame
from dicekeeper.vision.practice import Tabletop
from dicekeeper.vision.practice.cloth import felt_table
from dicekeeper.vision.reading import DiceReader
from dicekeeper.vision.settling import Area, Doubt, RestDetector, settled_rolls

FACES = ["1", "3", "3", "5"]
RATE = 15


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


@pytest.fixture
def scene():
    return DrawnScene(480, 288, 30, seed=2)


@pytest.fixture
def lying(scene):
    dice = scene.dice(FACES)
    for piece in dice:
        scene.table.lay(piece, scene.halves[0], 0)
    return dice


def film(scene, seconds=None, spoil=lambda picture, time: picture):
    seconds = seconds or scene.table.calm_from + 0.6
    for time in np.arange(0, seconds, 1 / RATE).tolist():
        yield Frame(spoil(scene.picture(time), time), time)


def offered(frames, reader):
    return list(settled_rolls(frames, RestDetector(reader)))


def faces(dice):
    return sorted(each.die.face for each in dice)


def rolls(frames, reader):
    """Those that a table would score with no question."""
    return [faces(roll.dice) for roll in offered(frames, reader) if not roll.doubts]


def throw(scene, dice, time=0.2, half=0):
    zone = scene.halves[half]
    return scene.table.throw(scene.table.reach(zone, half, time), dice, zone)


def test_dice_that_lie_for_a_third_of_a_second_are_one_roll_and_picking_up_is_none(scene, reader):
    dice = scene.dice(FACES)
    landed = throw(scene, dice)
    reach = scene.table.reach(scene.halves[0], 0, landed + 0.05)
    scene.table.pick_up(reach, dice)
    scene.table.withdraw(reach)
    assert rolls(film(scene), reader) == [FACES]


def test_one_small_die_thrown_again_is_noticed(scene, lying, reader):
    lying[0].face = "2"
    throw(scene, lying[:1], 0.6)
    (roll,) = offered(film(scene), reader)
    assert (faces(roll.new), len(roll.dice), roll.doubts) == (["2"], 4, set())


def test_frames_that_repeat_in_mid_throw_are_not_dice_at_rest(scene, reader):
    throw(scene, scene.dice(FACES))
    frames = list(film(scene))
    frames[13:18] = [Frame(frames[12].image, each.time) for each in frames[13:18]]
    assert rolls(frames, reader) == [FACES]


def test_a_last_die_that_rocks_too_gently_for_the_thumbnail_is_waited_for(scene, reader):
    dice = scene.dice(FACES)
    landed = throw(scene, dice)
    dice[3].slide(landed, 0.5, dice[3].place[:2], 1.2)
    assert rolls(film(scene), reader) == [FACES]


def test_a_fist_that_is_taken_for_a_large_die_is_no_roll(scene):
    class Fooled:
        def find(self, image, die_size=None):
            return [fist] if image[144, 120, 2] > 150 else []

        def read_boxes(self, image, boxes, *_):
            return [Die(box, "d6", "1", "pink", 0.2, False) for box in boxes]

        read_quickly = read_boxes

        def read_at_rest(self, image, *_):
            return self.read_boxes(image, self.find(image))

    fist, reach = Box(75, 90, 165, 190), scene.table.reach(scene.halves[0], 0, 0.2)
    reach.go((120, 144), 0.3)
    reach.go((120, 144), 1.0)
    scene.table.withdraw(reach)
    assert rolls(film(scene), Fooled()) == []


def test_sorting_and_a_resting_hand_are_no_roll(scene, lying, reader):
    reach = scene.table.reach(scene.halves[0], 0, 0.6)
    for piece in lying[:2]:
        scene.table.push(reach, piece, scene.table.room_for(piece, scene.halves[1]))
    reach.go(lying[3].place[:2], 0.3)
    reach.go(lying[3].place[:2], 0.6)
    scene.table.withdraw(reach)
    assert offered(film(scene), reader) == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda picture, time: cv2.blur(picture, (11, 11)) if 0.6 < time < 1.2 else picture,
        lambda picture, time: picture // 20 if time < 0.6 else picture,
        lambda picture, time: picture // 20 if 0.6 < time < 1.2 else picture,
        lambda picture, time: np.roll(picture, 45, axis=1) if time > 0.6 else picture,
    ],
    ids=["refocus", "light switched on", "light off and on", "camera knocked"],
)
def test_a_change_in_the_picture_alone_is_no_roll(scene, lying, reader, spoil):
    assert offered(film(scene, 1.8, spoil), reader) == []


@pytest.mark.parametrize("light", [1, 0.55])
@pytest.mark.parametrize("wood", [(92, 136, 184), (52, 78, 122)])
def test_dice_set_down_by_a_hand_of_the_tables_colour_are_not_seen_rolling(
    scene, reader, wood, light
):
    scene.table = Tabletop(felt_table(480, 288, wood), 30, scene.chance)
    dice, zone = scene.dice(FACES), scene.halves[1]
    for piece in dice:
        scene.table.lay(piece, zone, 0)
        piece.face = "6"
    scene.table.heap(scene.table.reach(zone, 1, 0.4), dice, (360, 190))
    frames = film(scene, 5, lambda picture, time: cv2.convertScaleAbs(picture, alpha=light))
    (heap,) = offered(frames, reader)
    assert Doubt.GATHERED in heap.doubts


def test_a_die_that_the_detector_finds_late_is_not_seen_rolling(scene, lying, reader, monkeypatch):
    find, searches = reader.find, itertools.count()
    monkeypatch.setattr(reader, "find", lambda *args: sorted(find(*args))[next(searches) < 4 :])
    waving = scene.table.reach(scene.halves[1], 1, 0)
    for swing in range(5):
        waving.go((400, 100 + 100 * (swing % 2)), 0.25)
    assert offered(film(scene), reader) == []


def test_a_die_that_was_doubted_out_of_focus_is_read_again_in_focus(scene, lying, reader):
    class Exacting:
        find, read_boxes, read_quickly = reader.find, reader.read_boxes, reader.read_quickly

        def read_at_rest(self, image, *_):
            sharp = cv2.Laplacian(image, cv2.CV_32F).std() > 5
            return [replace(die, sure=sharp) for die in reader.read_at_rest(image)]

    def soft_at_first(picture, time):
        return cv2.GaussianBlur(picture, (0, 0), 1.3) if time < 1 else picture

    rest_detector, sure = RestDetector(Exacting()), []
    for frame in film(scene, 1.8, soft_at_first):
        sure += [sum(each.die.sure for each in rest.dice) for rest in rest_detector.see(frame)]
    assert (sure[0], sure[-1]) == (0, 4)


def test_a_bumped_table_is_no_roll(scene, lying, reader):
    for number, piece in enumerate(lying):
        piece.slide(0.6, 0.2, (piece.place.x + 9, piece.place.y - 4 * number), 0.4)
    assert offered(film(scene), reader) == []


def test_dice_that_came_while_the_camera_was_blind_are_only_offered(scene, reader):
    throw(scene, scene.dice(FACES), 0.8)
    (roll,) = offered((f for f in film(scene, 3.2) if not 0.5 < f.time < 2.5), reader)
    assert (faces(roll.new), roll.doubts) == (FACES, {Doubt.UNSEEN})


def test_a_hand_in_one_zone_does_not_hold_up_another(scene, reader):
    landed = throw(scene, scene.dice(FACES))
    waving = scene.table.reach(scene.halves[1], 1, 0.1)
    for swing in range(12):
        waving.go((380, 60 + 150 * (swing % 2)), 0.25)
    rest_detector = RestDetector(reader, [Area(0, 0, 0.5, 1), Area(0.5, 0, 1, 1)])
    rests = [rest for frame in film(scene, landed + 0.5) for rest in rest_detector.see(frame)]
    assert [(r.zone, faces(r.new), r.doubts) for r in rests if r.new] == [(0, FACES, set())]


@pytest.mark.parametrize("seed", range(6))
def test_a_hand_that_rests_beside_a_throw_takes_no_die_from_it(reader, seed):
    scene = DrawnScene(480, 288, 30, seed)
    table, zone, dice = scene.table, scene.halves[0], scene.dice("12345")
    reach = table.reach(zone, 0, 0.2)
    released, (x, y) = table.wind_up(reach, dice, zone)
    for piece in dice:
        spot = table.room_for(piece, Box(0, 0, 240, 215))
        piece.tumble(released, (x, y), spot, scene.chance)
    reach.go((x, y), 2.5)
    table.withdraw(reach)
    first, *later = offered(film(scene), reader)
    assert (faces(first.new), later) == (list("12345"), [])


@pytest.mark.parametrize(("held_for", "lamp"), [(6, 1), (0, 1.6)])
def test_a_reroll_after_a_long_hold_or_under_a_brighter_lamp_is_told(
    scene, lying, reader, held_for, lamp
):
    reach = scene.table.reach(scene.halves[0], 0, 0.6)
    scene.table.pick_up(reach, lying[:2])
    picked_up = scene.table.withdraw(reach)
    lying[0].face = lying[1].face = "6"
    throw(scene, lying[:2], picked_up + held_for)

    def lit(picture, time):
        return cv2.convertScaleAbs(picture, alpha=0.6 * (lamp if time > picked_up else 1))

    (roll,) = offered(film(scene, spoil=lit), reader)
    assert (faces(roll.new), faces(roll.dice)) == (["6", "6"], ["3", "5", "6", "6"])


def test_a_die_that_is_less_likely_than_not_is_asked_about_as_in_a_photo(scene, reader):
    class Doubting:
        def __getattr__(self, name):
            read = getattr(reader, name)
            return read if name == "find" else lambda *args: list(map(doubted, read(*args)))

    def doubted(die):
        return replace(die, die_chance=0.3, sure=False) if die and die.face == "5" else die

    throw(scene, scene.dice(FACES))
    (roll,) = offered(film(scene), Doubting())
    assert {(each.die.face, each.die.sure) for each in roll.new} >= {("5", False), ("1", True)}


@pytest.mark.parametrize(
    ("thrown", "told", "doubt"),
    [(FACES, FACES[1:], Doubt.MISSING), (["1"], ["unknown"], Doubt.ROLLED_AWAY)],
)
def test_a_die_that_rolls_out_of_the_picture_raises_a_doubt(scene, reader, thrown, told, doubt):
    table, zone, dice = scene.table, scene.halves[0], scene.dice(thrown)
    reach = table.reach(zone, 0, 0.2)
    released, start = table.wind_up(reach, dice, zone)
    for piece in dice:
        spot = (100, -60) if piece is dice[0] else table.room_for(piece, zone)
        piece.tumble(released, start, spot, scene.chance)
    table.withdraw(reach)
    (roll,) = offered(film(scene), reader)
    assert (faces(roll.new), roll.doubts) == (told, {doubt})


def test_zones_stay_on_the_table_when_the_camera_is_knocked(scene, lying, reader):
    def knocked(picture, time):
        shift = np.float32([[1, 0, 70 * (time > 0.6)], [0, 1, 0]])
        return cv2.warpAffine(picture, shift, (480, 288), borderMode=cv2.BORDER_REPLICATE)

    piece, reach = scene.dice("2")[0], scene.table.reach(scene.halves[0], 0, 1.2)
    released, start = scene.table.wind_up(reach, [piece], scene.halves[0])
    piece.tumble(released, start, scene.table.room_for(piece, Box(170, 0, 250, 288)), scene.chance)
    scene.table.withdraw(reach)
    rest_detector = RestDetector(reader, [Area(0, 0, 0.5, 1), Area(0.5, 0, 1, 1)])
    (roll,) = settled_rolls(film(scene, spoil=knocked), rest_detector)
    assert (roll.zone, faces(roll.new), roll.doubts) == (0, ["2"], set())
    assert roll.new[0].die.box.centre[0] > 240


@pytest.mark.parametrize("grain", [0, 7])
def test_a_still_table_is_not_searched(scene, lying, reader, monkeypatch, grain):
    def grainy(picture, time):
        noise = np.random.default_rng(round(100 * time)).normal(0, grain, picture.shape)
        return (picture + noise).clip(0, 255).astype(np.uint8)

    rest_detector, frames = RestDetector(reader), list(film(scene, 3, grainy))
    for frame in frames[:RATE]:
        rest_detector.see(frame)
    monkeypatch.setattr(reader, "find", lambda *_: pytest.fail("it searched"))
    assert [rest_detector.see(frame) for frame in frames[RATE:]] == [[]] * (2 * RATE)
    assert (len(rest_detector.dice), rest_detector.idle) == (4, True)
