"""Tilted and mirrored cameras, and cocked dice."""

import math
from random import Random

import cv2
import numpy as np
import pytest

from dicekeeper.vision.dice import Box, Lean
from dicekeeper.vision.evaluation.labels import read_labels
from dicekeeper.vision.pictures import load_picture
from dicekeeper.vision.practice.cloth import felt_table
from dicekeeper.vision.reading import DiceReader, Viewpoint
from dicekeeper.vision.reading.classes import face_of
from dicekeeper.vision.reading.crops import TopFace, face_crop, up_hint

PICTURE = np.zeros((600, 800, 3), np.uint8)


def box_at(x, y):
    return Box(x - 20, y - 20, x + 20, y + 20)


def leaning(degrees, towards):
    reach = math.sin(math.radians(degrees))
    return Lean(reach * math.cos(towards), reach * math.sin(towards))


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


@pytest.fixture
def table_of(library):
    """Renders white dice of one kind in a row, each leaning by its own number of degrees."""
    from dicekeeper.vision.training.render.assets import Assets
    from dicekeeper.vision.training.render.canvas import Placed, Shadow, lay
    from dicekeeper.vision.training.render.dice.materials import Material

    assets = Assets(library("validation"), seed=1)
    white = Material((0.9, 0.9, 0.9), (0.9, 0.9, 0.9), (0.05, 0.05, 0.05), gloss=0.1)

    def render(kind, tilts):
        picture, faces = felt_table(1280, 720), []
        for place, tilt in enumerate(tilts):
            designer = assets.designer
            design = {"d6": designer.pips, "d00": designer.tens}.get(kind)
            design = design() if design else designer.numerals(kind)
            x = 640 + 100 * (place - len(tilts) / 2)
            die = Placed.at(assets.render_at_tilt(design, white, tilt), x, 360, 84)
            lay(picture, [die], Shadow(0.05, 0.05, 0.1, 0.4))
            faces.append(face_of(design.print))
        return picture, faces

    return render


def test_the_tilt_is_the_one_on_which_the_dice_agree():
    random, viewpoint = Random(0), Viewpoint()
    for place in range(8):
        sides = [leaning(random.uniform(0, 50), random.uniform(0, math.tau)) for _ in range(2)]
        faces = dict.fromkeys([*sides, Lean.at_tilt(42)], 1)
        viewpoint.add_die(box_at(300 + 25 * place, 300), PICTURE, sides[0], faces)
    assert viewpoint.tilt == pytest.approx(42, abs=2)
    viewpoint.forget()
    assert viewpoint.tilt is None


def test_dice_that_fit_two_tilts_leave_it_unknown():
    viewpoint = Viewpoint()
    for x in (380, 420):
        viewpoint.add_die(box_at(x, 300), PICTURE, Lean(0, 0), {Lean(0, 0): 1, Lean.at_tilt(41): 1})
    assert viewpoint.tilt is None


def test_a_given_tilt_stays_whatever_the_dice_say():
    viewpoint = Viewpoint(tilt=10)
    for x in range(100, 700, 50):
        viewpoint.add_die(box_at(x, 300), PICTURE, Lean.at_tilt(50), {Lean.at_tilt(50): 1})
    assert viewpoint.tilt == 10


def test_the_far_side_of_the_table_is_seen_more_steeply_than_the_near_side():
    far, middle, near = (Viewpoint(30).table_at(box_at(400, y), PICTURE) for y in (50, 300, 550))
    assert middle == pytest.approx((0, -0.5))
    assert far.y < middle.y < near.y


def test_from_above_a_die_at_the_edge_leans_outwards():
    lean = Viewpoint(0).table_at(box_at(780, 300), PICTURE)
    assert lean.x > 0.15
    assert lean.y == pytest.approx(0)


def test_the_hint_turns_with_the_crop():
    assert up_hint(Lean.at_tilt(30), turn=90) == pytest.approx((1, -0.5, 0), abs=1e-6)
    assert not up_hint(None).any()


def test_a_face_seen_at_60_degrees_is_cut_out_as_a_square():
    picture = cv2.rectangle(np.zeros((200, 200, 3), np.uint8), (70, 85), (129, 114), (255,) * 3, -1)
    face = face_crop(picture, TopFace((100, 100), 60 * 30, Lean.at_tilt(60)), "d6")
    assert cv2.boundingRect(face[..., 0] // 128) == pytest.approx((4, 4, 40, 40), abs=1)


@pytest.mark.parametrize(
    ("kind", "tilt"), [("d6", 0), ("d6", 58), ("d8", 48), ("d20", 0), ("d20", 18), ("d20", 40)]
)
def test_a_camera_measures_its_tilt_and_then_reads_the_top_faces(reader, table_of, kind, tilt):
    viewpoint = Viewpoint()
    picture, faces = table_of(kind, [tilt] * 8)
    dice = reader.read_at_rest(picture, viewpoint=viewpoint)
    assert viewpoint.tilt == pytest.approx(tilt, abs=6)
    read = [die.face == face for die, face in zip(dice, faces, strict=True) if die.sure]
    assert len(read) >= 5
    assert all(read)


def test_until_the_tilt_is_known_a_d6_is_sure_and_a_d20_is_not(reader, table_of):
    for kind, is_sure in ("d6", True), ("d20", False):
        dice = reader.read(table_of(kind, [5] * 4)[0], viewpoint=Viewpoint())
        assert [die.sure for die in dice] == [is_sure] * 4


def test_a_photo_of_several_d20s_shows_its_own_tilt(reader, table_of):
    picture, faces = table_of("d20", [40] * 6)
    read = [
        die.face == face for die, face in zip(reader.read(picture), faces, strict=True) if die.sure
    ]
    assert len(read) >= 4
    assert all(read)


def test_one_die_that_lies_still_is_measured_once(reader, table_of):
    viewpoint, (picture, _) = Viewpoint(), table_of("d20", [0])
    for _ in range(6):
        reader.measure(picture, viewpoint)
    assert viewpoint.tilt is None


@pytest.mark.parametrize("viewpoint", [None, Viewpoint(0), Viewpoint()])
def test_a_die_that_leans_unlike_the_rest_is_cocked_and_not_sure(reader, table_of, viewpoint):
    dice = reader.read_at_rest(table_of("d6", [0, 0, 38, 0, 0])[0], viewpoint=viewpoint)
    assert [die.cocked for die in dice] == [False, False, True, False, False]
    assert [die.sure for die in dice] == [True, True, False, True, True]


def test_tens_dice_are_a_kind_of_their_own(reader, table_of):
    picture, faces = table_of("d00", [5] * 6)
    assert [(die.kind, die.face) for die in reader.read(picture)] == [("d00", f) for f in faces]


def test_real_numerals_in_a_mirror_are_noticed_and_never_surely_wrong(reader, photos):
    mirror, plain = Viewpoint(0), Viewpoint(0)
    for picture in read_labels(photos / "test" / "numerals-tower"):
        image = load_picture(picture.path)
        sure = {die.face for die in reader.read(cv2.flip(image, 1)) if die.sure}
        assert sure <= {picture.dice[0].face}, picture.path.name
        reader.measure(cv2.flip(image, 1), mirror)
        reader.measure(image, plain)
        assert not plain.mirrored
    assert mirror.mirrored
