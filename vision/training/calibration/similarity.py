"""Fits how similarity to examples becomes odds, on rendered sets of icons that training never saw.

The sets are as play leaves them: some faces have one example, some several, and some none yet.
Every third set has faces that differ in one detail, and some sets have dice of several colours.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from dicekeeper.vision.dice import UNKNOWN
from dicekeeper.vision.reading.inference import Cascade
from dicekeeper.vision.reading.networks.classifier import FaceOutputs
from dicekeeper.vision.reading.networks.runtime import Floats, softmax
from dicekeeper.vision.reading.networks.weights import Calibration
from dicekeeper.vision.teaching.similarity import Similarity
from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.art.look_alikes import die_with_look_alikes
from dicekeeper.vision.training.art.tiles import Tile
from dicekeeper.vision.training.calibration.regression import logistic, threshold
from dicekeeper.vision.training.render.assets import Assets
from dicekeeper.vision.training.render.dice.materials import any_material
from dicekeeper.vision.training.render.scenes import scatter

_FACES, _SHOTS, _MOST_EXAMPLES = 6, 8, 5
_DRAWS_OF_A_SET = 6
_UNTAUGHT_WEIGHT = 0.3
"""In play a face is untaught only until it has been asked about, so such dice count for less."""

Shots = list[list[FaceOutputs]]
"""Several of each face of one set."""


def with_fitted_similarity(
    usual: Calibration, cascade: Cascade, library: Library, sets: int
) -> Calibration:
    random, all_shots = Random(0), rendered(cascade, library, sets)
    trials = [trial for shots in all_shots for trial in _trials(shots, random)]
    if not trials:
        return usual
    margins = np.vstack([rows[same] - rows[~same] for rows, same in trials if same.any()])[:, :2]
    choice = logistic(margins, np.ones(len(margins), bool), usual.choice)
    chosen = np.array([rows[np.argmax(rows[:, :2] @ choice)] for rows, _ in trials])
    is_taught = np.array([same.any() for _, same in trials])
    similarity = logistic(
        chosen, is_taught, usual.similarity, np.where(is_taught, 1, _UNTAUGHT_WEIGHT)
    )
    # The bar is for dice whose face has examples. How near another may come is `similarity`'s job.
    outcomes = []
    for rows, same in (trial for trial in trials if trial[1].any()):
        shares = softmax(rows[:, :2] @ choice)
        odds = np.exp(rows[shares.argmax()] @ similarity)
        outcomes.append((float(shares.max() * odds / (1 + odds)), bool(same[shares.argmax()])))
    fitted = {"similarity": similarity, "choice": choice, "sure_of_taught": threshold(outcomes)}
    return usual.model_copy(update=fitted)


def rendered(cascade: Cascade, library: Library, sets: int) -> Iterator[Shots]:
    assets = Assets(library, seed=0, surface_uses=10)
    random, icons = assets.random, list(library.tiles[library.showing(UNKNOWN)])
    for number in range(sets):
        if number % 3 == 0:
            tiles = die_with_look_alikes(number // 3, icons, random)
        else:
            tiles = random.sample(icons, _FACES)
        yield _shots(tiles, assets, cascade)


def _shots(tiles: Sequence[Tile], assets: Assets, cascade: Cascade) -> Shots:
    random, shots = assets.random, []
    materials = [any_material(random) for _ in range(random.choice([1, 1, 4]))]
    span, size = random.uniform(0.58, 0.9), random.uniform(48, 96)
    for top in range(_FACES):
        looks = []
        for _ in range(_SHOTS):
            design = assets.designer.one_of(tiles, top, span)
            scene = scatter(
                assets, [(assets.render(design, random.choice(materials)), size)], 128, 128
            )
            picture = assets.lens.spoiled(scene.picture, harshness=0.6)
            (whole,) = cascade.classify(picture, [scene.dice[0].box])
            looks.append(cascade.refine(picture, whole, fully=True).face)
        shots.append([each for each in looks if each])
    return shots


def _trials(shots: Shots, random: Random) -> Iterator[tuple[Floats, np.ndarray]]:
    """For each die that was not an example: the evidence for each taught face, and which it is."""
    for _ in range(_DRAWS_OF_A_SET):
        taught = random.sample(range(_FACES), min(_FACES, random.randint(1, 2 * _FACES)))
        counts = random.choices([1, 1, 2, 3, _MOST_EXAMPLES], k=len(taught))
        mixed = [random.sample(looks, _SHOTS) for looks in shots]
        similarity = Similarity.to(
            [mixed[face][:n] for face, n in zip(taught, counts, strict=True)]
        )
        for face, looks in enumerate(mixed):
            for look in looks[_MOST_EXAMPLES:]:
                yield similarity.evidence(look), np.equal(taught, face)
