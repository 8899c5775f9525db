"""What the two networks make of a picture, before calibration and a game's wishes come into it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from vision.dice import UNKNOWN, Box, Image
from vision.reading.classifier import Looks
from vision.reading.crops import CLOSE_MARGINS, MARGIN, crop, middle_of
from vision.reading.finder import Find
from vision.reading.nesting import unnested
from vision.reading.verdicts import Verdict
from vision.reading.weights import Weights

_PERHAPS_A_DIE = 0.03
_BEYOND_DOUBT = 0.99
# Degrees and scale. The network knows quarter turns already, so these lie between them.
_SECOND_LOOKS = ((-23, 0.96), (23, 1.04), (45, 1.0))


class TaughtFaces(Protocol):
    def odds(self, looks: Looks, strangeness: float) -> Mapping[str, float]:
        """Of each taught face, from one or more looks at one die."""


@dataclass(frozen=True)
class Judge:
    weights: Weights
    taught: TaughtFaces | None = None

    def finds(self, image: Image, least_score: float = _PERHAPS_A_DIE) -> list[Find]:
        def at_a_glance(boxes: list[Box]) -> list[Verdict]:
            looks = self.weights.classifier([crop(image, box) for box in boxes])
            return list(map(Verdict.of, looks.prints, looks.kinds))

        return unnested(self.weights.finder(image, least_score), at_a_glance)

    def verdict(self, image: Image, box: Box, first: Looks) -> Verdict:
        """A doubtful die is looked at again from other angles, and small print from closer."""
        verdict = self._of(first)
        if max(verdict.chances.values()) > _BEYOND_DOUBT:
            return verdict
        margin = CLOSE_MARGINS.get(verdict.kind, MARGIN)
        box = _about_its_middle(box, first) if verdict.kind == "d4" else box
        crops = [
            crop(image, box, turn=turn, margin=margin * scale) for turn, scale in _SECOND_LOOKS
        ]
        more = self.weights.classifier(crops)
        if margin == MARGIN:
            return self._of(Looks.joined([first, more]))
        # Close looks show the print, but only the outline shows the kind, or that it is a die.
        return self._of(more._replace(kinds=first.kinds)).as_likely_a_die_as(verdict)

    def _of(self, looks: Looks) -> Verdict:
        verdict = Verdict.of(looks.prints.mean(0), looks.kinds.mean(0))
        if self.taught is None:
            return verdict
        return verdict.with_taught(self.taught.odds(looks, verdict.chances[UNKNOWN]))


def _about_its_middle(box: Box, look: Looks) -> Box:
    """A triangle's middle is not that of its box, and a d4's numerals lie around the middle."""
    x, y = ((share - 0.5) * MARGIN * box.size for share in middle_of(look.marks[0, 0]))
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)
