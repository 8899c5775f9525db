"""Pictures in, dice out: the cascade, with taught faces, the camera's tilt and a game's wishes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np

from vision.dice import UNKNOWN, Box, Die, Image
from vision.reading import posture
from vision.reading.colours import colour_of, white_level
from vision.reading.detector import Find
from vision.reading.inference import Cascade, Opinion
from vision.reading.own_model import OwnModel
from vision.reading.posture import Posture
from vision.reading.priors import by_rows, by_size
from vision.reading.verdicts import Verdict
from vision.reading.viewpoint import TRIED_TILTS, Viewpoint, mirror_vote
from vision.reading.weights import Weights, shipped

_LIKELY_A_DIE = 0.3
_WORTH_NAMING = 0.2
"""A die that is left out is a silent mistake, and a doubtful one only a question."""
_WORTH_A_CLOSER_LOOK = 0.01
_PLAINLY_A_DIE = 0.9
_USUAL_SCORE = 0.7
"""Stands in for the detector when a box comes without its score."""
_MOST_MEASURED, _MOST_MEASURED_ONCE_KNOWN = 8, 2
_AREA_MARGIN = 0.12
"""Of the picture's longer side: room for a die that lies across an area's edge."""

Expected = Collection[str] | None


class TaughtFaces(Protocol):
    def judged(self, opinion: Opinion, verdict: Verdict) -> Verdict:
        """`verdict` is that of the built-in faces, and `opinion` has had its closer look."""


class Teachable(Protocol):
    def fitted(self, cascade: Cascade) -> TaughtFaces | None: ...


class DiceReader:
    """Safe to share between threads.

    `model` is a detector of the user's own whose classes are faces, or the folder of a training
    run. `expected` names the faces that a game asks for, which settles close calls. With no
    `viewpoint`, a picture is taken to be from above unless its own dice show otherwise.
    """

    def __init__(self, dice_set: Teachable | None = None, model: Path | str | None = None) -> None:
        path = Path(model) if model else None
        self._cascade = Cascade(Weights.load(path) if path and path.is_dir() else shipped())
        self._calibration = self._cascade.weights.calibration
        self._own = OwnModel(path) if path and not path.is_dir() else None
        self._taught = dice_set.fitted(self._cascade) if dice_set else None

    def find(self, image: Image, die_size: float | None = None) -> list[Box]:
        """Where dice seem to lie. It is far quicker if the size of the smallest is known."""
        if self._own:
            return [seen.box for seen in self._own(image)]
        return [find.box for find in self._cascade.quick_finds(image, _LIKELY_A_DIE, die_size)]

    def read_boxes(
        self,
        image: Image,
        boxes: Sequence[Box],
        expected: Expected = None,
        viewpoint: Viewpoint | None = None,
    ) -> list[Die | None]:
        """`None` for a box that holds no die."""
        return self._read(image, [Find(box, _USUAL_SCORE) for box in boxes], expected, viewpoint)

    def read(
        self, image: Image, expected: Expected = None, viewpoint: Viewpoint | None = None
    ) -> list[Die]:
        """Every die in the picture, from left to right."""
        return _in_order(self._read(image, self._finds(image), expected, viewpoint))

    def read_at_rest(
        self,
        image: Image,
        expected: Expected = None,
        viewpoint: Viewpoint | None = None,
        area: Box | None = None,
    ) -> list[Die]:
        """The dice whose centre lies in `area`, with every look that there is."""
        finds = self._finds_in(image, area or Box(0, 0, *image.shape[1::-1]))
        if viewpoint:
            self._measure(image, finds, viewpoint)
        return _in_order(self._read(image, finds, expected, viewpoint, at_rest=True))

    def measure(self, image: Image, viewpoint: Viewpoint) -> None:
        """Lets the viewpoint learn from the dice in this picture."""
        self.read_at_rest(image, viewpoint=viewpoint)

    def _finds(self, image: Image, *, twice: bool = False) -> list[Find]:
        if self._own:
            return [Find(box, _USUAL_SCORE) for box in self.find(image)]
        return self._cascade.finds(image, twice=twice)

    def _finds_in(self, image: Image, area: Box) -> list[Find]:
        margin = _AREA_MARGIN * max(image.shape[:2])
        left, top = (max(0, int(edge - margin)) for edge in area[:2])
        part = image[top : int(area.bottom + margin) + 1, left : int(area.right + margin) + 1]
        finds = self._finds(part, twice=True) if part.size else []
        moved = (Find(find.box.moved(left, top), find.score) for find in finds)
        return [find for find in moved if area.holds(find.box.centre)]

    def _measure(self, image: Image, finds: Sequence[Find], viewpoint: Viewpoint) -> None:
        likely = [find for find in finds if find.score > _LIKELY_A_DIE]
        opinions = self._cascade.glance(image, [find.box for find in likely])
        fresh = [
            die
            for die, find in zip(opinions, likely, strict=True)
            if self._calibration.weighed(die.verdict, find.score).die_chance > _PLAINLY_A_DIE
            and not viewpoint.has_seen(die.box, die.lean)
        ]
        for die in fresh[: _MOST_MEASURED if viewpoint.tilt is None else _MOST_MEASURED_ONCE_KNOWN]:
            faces = {die.lean: 1.0}
            if die.verdict.kind not in ("d4", "d6"):
                tables = [viewpoint.table_at(die.box, image, tilt) for tilt in TRIED_TILTS]
                tried = self._cascade.glance(image, [die.box] * len(tables), tables)
                faces = posture.faces_seen([die, *tried])
            viewpoint.add_die(die.box, image, die.lean, faces)

    def _read(
        self,
        image: Image,
        finds: Sequence[Find],
        expected: Expected,
        viewpoint: Viewpoint | None,
        *,
        at_rest: bool = False,
    ) -> list[Die | None]:
        if not finds:
            return []
        opinions = self._opinions(image, finds, viewpoint, at_rest)
        verdicts = [self._verdict(*each) for each in zip(opinions, finds, strict=True)]
        boxes = [find.box for find in finds]
        verdicts = by_size(boxes, by_rows(boxes, verdicts))
        plain = [
            o for o, v in zip(opinions, verdicts, strict=True) if v.die_chance > _PLAINLY_A_DIE
        ]
        in_mirror = _is_mirrored(plain, viewpoint, at_rest)
        white, own = white_level(image), self._own(image) if self._own else None
        dice: list[Die | None] = []
        for opinion, verdict in zip(opinions, verdicts, strict=True):
            if own is not None:
                verdict = Verdict(OwnModel.chances_at(opinion.box, own), verdict.kind)
            if verdict.die_chance <= _WORTH_NAMING:
                dice.append(None)
                continue
            die = self._die(opinion, verdict.narrowed_to(expected) if expected else verdict, white)
            lie = (
                posture.seen_from(viewpoint, opinion, image)
                if viewpoint
                else posture.in_photo(opinion, plain)
            )
            if lie is not Posture.FLAT or (in_mirror and opinion.shows_numeral):
                die = replace(die, sure=False, cocked=lie is Posture.COCKED and opinion in plain)
            dice.append(die)
        return dice

    def _opinions(
        self, image: Image, finds: Sequence[Find], viewpoint: Viewpoint | None, at_rest: bool
    ) -> list[Opinion]:
        cascade, boxes = self._cascade, [find.box for find in finds]
        tables = [viewpoint.table_at(box, image) for box in boxes] if viewpoint else None
        opinions = cascade.glance(image, boxes, tables)
        chances = [
            self._calibration.weighed(opinion.verdict, find.score).die_chance
            for opinion, find in zip(opinions, finds, strict=True)
        ]
        plain = [o for o, chance in zip(opinions, chances, strict=True) if chance > _PLAINLY_A_DIE]

        def closer(opinion: Opinion, chance: float) -> Opinion:
            if chance < _WORTH_A_CLOSER_LOOK:
                return opinion
            if not viewpoint and (table := posture.table_by_cubes(opinion, plain)):
                (opinion,) = cascade.glance(image, [opinion.box], [table])
            is_enough = opinion.is_plain and chance > 0.99 and not (at_rest or self._taught)
            return opinion if is_enough else cascade.study(image, opinion)

        return list(map(closer, opinions, chances))

    def _verdict(self, opinion: Opinion, find: Find) -> Verdict:
        verdict = self._calibration.weighed(opinion.verdict, find.score)
        return self._taught.judged(opinion, verdict) if self._taught and opinion.face else verdict

    def _die(self, opinion: Opinion, verdict: Verdict, white: float) -> Die:
        face, chance = verdict.guesses[0]
        if self._own:
            sure = face != UNKNOWN and chance >= OwnModel.SURE
        else:
            sure = self._calibration.is_sure(verdict)
        appearance = None if opinion.face is None else opinion.face.embedding.mean(0)
        return Die(
            opinion.box,
            verdict.kind,
            face,
            colour_of(opinion.picture, opinion.glance.marks[0], white),
            chance,
            sure,
            verdict.guesses,
            die_chance=verdict.die_chance,
            lean=opinion.lean,
            appearance=None if appearance is None else appearance / np.linalg.norm(appearance),
        )


def _is_mirrored(dice: Sequence[Opinion], viewpoint: Viewpoint | None, at_rest: bool) -> bool:
    chances = {die.box: die.scores.mirrored for die in dice if die.shows_numeral and die.scores}
    if viewpoint and at_rest:
        for box, chance in chances.items():
            viewpoint.add_numeral(box, chance)
    return sum(map(mirror_vote, chances.values())) > 0 or bool(viewpoint and viewpoint.mirrored)


def _in_order(dice: Sequence[Die | None]) -> list[Die]:
    return sorted(filter(None, dice), key=lambda die: die.box)
