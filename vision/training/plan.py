"""What one training command was asked to do."""

import math
from dataclasses import dataclass, field
from pathlib import Path

STEPS = {"detector": 24_000, "classifier": 24_000, "face-classifier": 3_600}
"""About as many samples as the shipped weights have seen."""
RATE = 4e-3


@dataclass(frozen=True)
class Plan:
    run: Path
    """Holds the checkpoints and the exported models. A second command goes on from them."""
    photos: Path | None = None
    steps: dict[str, int] = field(default_factory=lambda: dict(STEPS))
    """For each model to train, counted from the start of the run."""
    start_from: Path | None = None
    """A folder of checkpoints for a new run to begin with."""
    scenery: tuple[Path, ...] = ()
    """Folders of pictures that show no dice."""
    minutes: float = math.inf
    device: str = "cpu"
    seed: int = 0
    rate: float = RATE
    workers: int | None = None
    """Processes that draw samples for each network. By default, the cores are shared out."""
