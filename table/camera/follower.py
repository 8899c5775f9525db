"""Follows one game: frames and changes in, moves out. It has no thread and no clock of its own."""

from collections import deque
from collections.abc import Sequence

from table.camera.pitches import Pitch
from table.camera.practice import PracticeHands
from table.camera.scorekeeper import Scorekeeper
from table.camera.zones import Zone
from table.changes import Cause, Change
from table.snapshot import Snapshot
from table.steps import Source
from table.table import Table
from vision.dice import SIDES
from vision.frames import Frame
from vision.settling import Reader, Rest, Settler
from vision.sources.practice import Practice


class Lookout:
    """What the camera knows of the dice. It outlasts a game, for as long as the zones do."""

    def __init__(self, zones: Sequence[Zone], reader: Reader) -> None:
        self.zones = tuple(zones)
        self.settler = Settler(reader, [zone.area for zone in zones])
        self.pitches = tuple(Pitch(zone) for zone in zones)


class Follower:
    """`look` is the slow part, and may run while another thread calls the rest."""

    def __init__(
        self,
        table: Table,
        game: Snapshot | None,
        lookout: Lookout,
        *,
        cup: bool = False,
        practice: Practice | None = None,
    ) -> None:
        self.lookout = lookout
        source = Source.PRACTICE if practice else Source.CAMERA
        self.keeper = Scorekeeper(table, lookout.pitches, source, cup=cup)
        self.hands = PracticeHands(practice, self.keeper) if practice else None
        self._table, self._game_id = table, game.id if game else None
        self._faces: frozenset[str] | None = None
        self._now = 0.0
        self._changes: deque[Change] = deque()
        self.close = table.listen(self._changes.append)
        if (current := table.current) and current.id == self._game_id:
            self._apply(Change(Cause.START, current))

    @property
    def outdated(self) -> bool:
        """The table has gone over to another game."""
        current = self._table.current
        return (current.id if current else None) != self._game_id

    def look(self, frame: Frame, reader: Reader) -> list[Rest]:
        self._now = frame.time
        self.lookout.settler.read_with(reader, self._faces)
        return self.lookout.settler.see(frame)

    def catch_up(self, rests: Sequence[Rest] = ()) -> None:
        self._hear()
        for rest in rests:
            self.keeper.see(rest)
        while not self.outdated and self.keeper.judge(self._now):
            self._hear()

    def _hear(self) -> None:
        while self._changes:
            change = self._changes.popleft()
            known = self.keeper.snapshot
            if known and known.id == change.snapshot.id and known.version < change.snapshot.version:
                self._apply(change)

    def _apply(self, change: Change) -> None:
        self.keeper.hear(change)
        if self.hands:
            self.hands.hear(change)
        if self.keeper.umpire.asks:
            self._faces = _readable_faces(change.snapshot)


def _readable_faces(snapshot: Snapshot) -> frozenset[str] | None:
    """Those of every awaited roll and of the trackers, or None for any."""
    game, state = snapshot.game, snapshot.state
    most = max((SIDES[tracker.kind] for tracker in game.trackers(state)), default=0)
    faces = {str(number) for number in range(1, most + 1)}
    for ask in game.expected_rolls(state):
        if ask.readable_faces is None:
            return None
        faces |= ask.readable_faces
    return frozenset(faces)
