"""Draws up the view, and keeps it from changing with every tremble of a box."""

import time
from collections.abc import Sequence
from dataclasses import replace

from table.camera.follower import Follower
from table.camera.questions import questions, unasked
from table.camera.trackers import disagreements
from table.camera.view import Status, View
from vision.dice import Die
from vision.frames import Frame
from vision.quality import flaws
from vision.settling import Activity
from vision.sources import Feed

QUALITY_EVERY = 1.0
"""Seconds."""


class Viewing:
    def __init__(self) -> None:
        self._checked_at = 0.0

    def of_source(self, before: View, feed: Feed) -> View:
        frame, rate = feed.newest, feed.rate if feed.source.kind.live else None
        steady = rate and before.rate and 0.85 < rate / before.rate < 1.15
        return replace(
            before,
            status=_source_status(feed) or before.status,
            trouble=feed.trouble,
            size=frame.size if frame else None,
            rate=before.rate if steady or rate is None else round(rate),
        )

    def of_play(self, before: View, feed: Feed, follower: Follower, *, trackers: bool) -> View:
        keeper = follower.keeper
        asked = tuple(questions(keeper))
        notes = disagreements(keeper.snapshot, keeper.pitches) if keeper.snapshot else ()
        status = Status.NEEDS_A_LOOK if asked else _activity(follower)
        return replace(
            before,
            status=_source_status(feed) or status,
            zones=follower.lookout.zones,
            awaited=tuple(ask.player for ask in keeper.umpire.asks),
            held=tuple(keeper.held),
            questions=asked,
            unasked=tuple(unasked(keeper)),
            disagreements=tuple(notes) if trackers else (),
            practice=tuple(follower.hands.turns()) if follower.hands else (),
        )

    def of_dice(self, before: View, frame: Frame, follower: Follower) -> View:
        dice = follower.lookout.settler.dice
        if not _look_alike(dice, before.dice):
            before = replace(before, dice=dice)
        due = frame.photo or time.monotonic() - self._checked_at > QUALITY_EVERY
        if due and _activity(follower) is Status.WAITING:
            self._checked_at = time.monotonic()
            return replace(before, flaws=flaws(frame.image, [die.box for die in dice]))
        return before


def _source_status(feed: Feed) -> Status | None:
    if feed.trouble:
        return Status.OFFLINE
    if feed.ended:
        return Status.ENDED
    return Status.OPENING if feed.newest is None else None


def _activity(follower: Follower) -> Status:
    lookout = follower.lookout
    both = zip(lookout.zones, lookout.settler.activities, strict=True)
    activities = {activity for zone, activity in both if zone.players}
    if Activity.MOVING in activities:
        return Status.ROLLING
    return Status.READING if Activity.READING in activities else Status.WAITING


def _look_alike(dice: Sequence[Die], others: Sequence[Die]) -> bool:
    return len(dice) == len(others) and all(
        (die.face, die.sure) == (other.face, other.sure) and die.box.overlap(other.box) > 0.7
        for die, other in zip(dice, others, strict=True)
    )
