"""What training learns from, and what it must never see."""

import tomllib
from collections import Counter
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest

pytest.importorskip("moderngl", reason="The train extra is missing: python run.py test")

from dicekeeper.vision.dice import SIDES
from dicekeeper.vision.training import art
from dicekeeper.vision.training.photos import labelled, load_photos
from dicekeeper.vision.training.render.assets import Assets
from dicekeeper.vision.training.render.dice.solids import solid
from dicekeeper.vision.training.samples.crops import CropSamples
from dicekeeper.vision.training.samples.faces import FaceSamples
from dicekeeper.vision.training.samples.scenes import SCENE, SceneSamples
from dicekeeper.vision.training.scenery import Scenery

CATALOGUE = tomllib.loads(Path(art.__file__).with_name("catalogue.toml").read_text("utf-8"))


@pytest.mark.parametrize("splits", list(combinations(["train", "validation", "test"], 2)))
@pytest.mark.parametrize("artwork", ["symbol_sets", "fonts"])
def test_no_artwork_is_in_two_splits(splits, artwork):
    first, second = (set(CATALOGUE[split][artwork]) for split in splits)
    assert first
    assert second
    assert not first & second


@pytest.mark.parametrize(("kind", "sides"), SIDES.items())
def test_each_solid_has_its_number_of_evenly_spread_faces(kind, sides):
    normals = solid(kind).normals
    nearest = np.sort(normals @ normals.T, axis=1)[:, -2]
    assert len(normals) == sides
    assert nearest == pytest.approx(nearest[0], abs=1e-4)
    assert normals.sum(0) == pytest.approx(0, abs=1e-4)


def test_training_takes_no_additions_from_held_out_artwork():
    additions = CATALOGUE["train"]["additions"]
    named = {name.split(":")[0] for names in additions["symbols"].values() for name in names}
    held_out = {*CATALOGUE["validation"]["symbol_sets"], *CATALOGUE["test"]["symbol_sets"]}
    assert named
    assert not held_out & {*named, *additions["other_icons"]}


@pytest.mark.parametrize("sampler", [CropSamples, FaceSamples])
def test_a_seed_fixes_the_samples(library, sampler):
    def samples(seed):
        crops = sampler(Assets(library("validation"), seed, inventive=True), [])
        return np.stack([crops.draw().picture for _ in range(12)])

    assert (samples(3) == samples(3)).all()
    assert (samples(3) != samples(4)).any()


def test_no_physical_die_is_on_both_sides_of_the_split(photos):
    def groups(split):
        return {picture.group for _, picture in labelled(photos, split)} - {None}

    kinds = Counter(group.split()[-1] for group in groups("validation"))
    assert kinds == dict.fromkeys(["d4", "d6", "d8", "d10", "d12", "d20"], 1)
    assert len(groups("train")) == 25
    assert not groups("train") & groups("validation")


def test_real_photos_come_from_train_only_and_give_usable_samples(photos, library):
    paths = [picture.path for _, picture in labelled(photos, "train")]
    assert {path.relative_to(photos).parts[0] for path in paths} == {"train"}
    scenes = SceneSamples(
        Assets(library("validation"), 0, uses=30), load_photos(photos, "validation")
    )
    boxes = np.array([box for _ in range(40) for box in scenes.draw().boxes if box.any()])
    assert len(boxes) > 60
    assert ((boxes >= 0) & (boxes <= SCENE)).all()
    assert (boxes[:, 2:] > boxes[:, :2]).all()


def test_scenery_on_a_transparent_ground_is_a_thing_and_any_other_is_a_table(tmp_path):
    thing = cv2.circle(np.zeros((90, 90, 4), np.uint8), (45, 45), 40, (0, 0, 200, 255), cv2.FILLED)
    (tmp_path / "toys").mkdir()
    cv2.imwrite(str(tmp_path / "toys" / "ball.png"), thing)
    cv2.imwrite(str(tmp_path / "cloth.JPG"), np.full((80, 120, 3), 99, np.uint8))
    (tmp_path / "damaged.png").write_bytes(b"no picture")
    scenery = Scenery.gather([tmp_path], [])
    assert [picture.shape for picture in scenery.backdrops] == [(80, 120, 3)]
    assert [tile[96, 96].tolist() for tile in scenery.cutouts] == [[0, 0, 200, 255]]
