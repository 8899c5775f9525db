"""What the set-up page remembers."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from dicekeeper.engine.data import Word
from dicekeeper.engine.refusals import Malformed
from dicekeeper.engine.text import Text, verbatim
from dicekeeper.table.store.settings import Section
from dicekeeper.vision.frames import Orientation
from dicekeeper.vision.sources import WEBCAM, BadSource, Source, source_named
from dicekeeper.vision.sources.webcams import attached_webcams

MOST_ZONES = 12
SMALLEST_ZONE = 0.05

Edges: TypeAlias = tuple[float, float, float, float]


def _a_usable_zone(edges: Edges) -> Edges:
    left, top, right, bottom = edges
    inside = all(0 <= edge <= 1 for edge in edges)
    if not inside or min(right - left, bottom - top) < SMALLEST_ZONE:
        raise ValueError(Text("a zone is left, top, right and bottom, from 0 to 1, and not tiny"))
    return edges


Zone = Annotated[Edges, AfterValidator(_a_usable_zone)]


class Layout(StrEnum):
    AUTO = "auto"
    ZONES = "zones"
    TRAY = "tray"


class CameraSettings(Section):
    name = "camera"
    source: Annotated[str, Field(max_length=2000)] | None = None
    """As `--camera` takes it. None is the first webcam."""
    backend: Word | None = None
    size: Literal["480p", "720p", "1080p"] = "720p"
    layout: Layout = Layout.AUTO
    zones: tuple[Annotated[tuple[Zone, ...], Field(min_length=1, max_length=MOST_ZONES)], ...] = ()
    """A list of zones for each number of players that has been set up."""
    tray: Zone = (0, 0, 1, 1)
    cup: bool = False
    """Dice that are uncovered at rest count as thrown."""
    trackers: bool = True
    flip: bool = False
    """From left to right, for a camera that mirrors."""
    rotation: Literal[0, 90, 180, 270] = 0
    """Degrees clockwise."""

    @property
    def orientation(self) -> Orientation:
        return Orientation(self.flip, self.rotation)

    def source_for(self, words: str | None = None) -> Source | None:
        """The one that `words` name, or else the remembered one, or else the first webcam."""
        words = self.source if words is None else words
        if words is None:
            words = next((WEBCAM + each.name for each in attached_webcams(self.backend)), "none")
        try:
            return source_named(words, self.backend, self.size)
        except BadSource as error:
            raise Malformed(verbatim(str(error))) from error
