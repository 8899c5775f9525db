"""Adds to the dice sets what each roll teaches, and removes it again after an undo."""

import logging
from collections import OrderedDict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from dicekeeper.engine.game import AnyGame
from dicekeeper.engine.text import Text
from dicekeeper.table.dice_sets.in_use import DiceSets
from dicekeeper.table.game.snapshot import Snapshot
from dicekeeper.table.game.steps import Evidence, Source, Step
from dicekeeper.table.notifications import TEACHING, Signals
from dicekeeper.table.store.games import Games
from dicekeeper.table.store.pictures import Pictures
from dicekeeper.vision.dice import Box, Image, Lean
from dicekeeper.vision.pictures import BadPicture, decode_picture
from dicekeeper.vision.teaching import BadSet, DiceSetStore, Example
from dicekeeper.vision.teaching.errors import BadName
from dicekeeper.vision.teaching.example import cut_out
from dicekeeper.vision.teaching.names import face_name

logger = logging.getLogger(__name__)

CROPS_KEPT = 200


@dataclass(frozen=True)
class LearningResult:
    """What the latest answer, correction or undo did to the sets."""

    game_id: str
    learned: tuple[Example, ...] = ()
    forgotten: int = 0
    trouble: Text | None = None


class _LabelledDie(NamedTuple):
    face: str
    evidence: Evidence
    place: int

    @property
    def lean(self) -> Lean | None:
        lean = self.evidence.notes[self.place].lean
        return lean and Lean(*lean)


class DiceSetLearner:
    """Its methods only queue work, so they may be called under the table's lock."""

    def __init__(self, dice_sets: DiceSets, games: Games, pictures: Pictures, signals: Signals):
        self.progress: LearningResult | None = None
        self._dice_sets, self._signals = dice_sets, signals
        self._games, self._pictures = games, pictures
        self._crops: OrderedDict[str, bytes] = OrderedDict()
        """The latest dice by origin, cut from the full picture. A roll keeps only a small JPEG."""

    def learn_from(self, after: Snapshot, image: Image, boxes: Iterable[Box | None]) -> None:
        """Call it for a roll that was just played. The boxes are in the order of its dice."""
        evidence = after.step.evidence
        if evidence is None or after.step.source is Source.PRACTICE:
            return
        places = {_origin(evidence, place): box for place, box in enumerate(boxes) if box}

        def learn(sets: DiceSetStore) -> None:
            for origin, box in places.items():
                self._keep_crop(origin, cut_out(image, box))
            self._update(sets, after, {}, _labelled_dice([after.step]))

        self._dice_sets.change_later(learn)

    def follow_change(self, before: Snapshot, after: Snapshot) -> None:
        """Call it after an undo or a correction, which removes some steps and adds others."""
        self._dice_sets.change_later(partial(self._follow, before, after))

    def _follow(self, before: Snapshot, after: Snapshot, sets: DiceSetStore) -> None:
        fork = self._games.fork(before, after)
        old, new = (
            _labelled_dice(self._games.steps_to(each, after=fork)) for each in (before, after)
        )
        self._update(sets, after, old, new)

    def _update(
        self,
        sets: DiceSetStore,
        snapshot: Snapshot,
        old: Mapping[str, _LabelledDie],
        new: Mapping[str, _LabelledDie],
    ) -> None:
        kept = {key for key in old.keys() & new.keys() if old[key].face == new[key].face}
        withdrawn, fresh = old.keys() - kept, {k: v for k, v in new.items() if k not in kept}
        if not withdrawn and not fresh:
            return
        try:
            forgotten = self._forget(sets, withdrawn) if withdrawn else 0
            progress = LearningResult(
                snapshot.id, self._learn(sets, snapshot.game, fresh), forgotten
            )
        except BadSet as error:
            # The move itself stands, and must not look refused.
            logger.warning("The dice set was not brought up to date: %s", error)
            trouble = Text("The dice set was not saved. {why}", why=str(error))
            progress = LearningResult(snapshot.id, trouble=trouble)
        self.progress = progress
        self._signals.send(TEACHING)

    def _forget(self, sets: DiceSetStore, origins: Collection[str]) -> int:
        """From every set: another may have been in use then, or have been copied since."""
        forgotten = 0
        for name in sets.names():
            examples: list[Example] = []
            with suppress(BadSet):
                examples = [each for each in sets.open(name).examples if each.origin in origins]
            for example in examples:
                self._keep_crop(example.origin, example.png)
            if examples:
                sets.remove_examples(name, [example.id for example in examples])
            forgotten += len(examples)
        return forgotten

    def _learn(
        self, sets: DiceSetStore, game: AnyGame, dice: Mapping[str, _LabelledDie]
    ) -> tuple[Example, ...]:
        examples = []
        for origin, die in dice.items():
            with suppress(BadName, BadPicture):
                if png := self._crops.get(origin) or self._crop_from_evidence(die):
                    examples.append(Example(face_name(die.face), png, origin, die.lean))
        if not examples:
            return ()
        name = self._dice_sets.name_among(sets, game) or str(game.title)
        taught = sets.change(name, lambda known: known.with_examples(examples))
        return tuple(example for example in examples if example in taught.examples)

    def _crop_from_evidence(self, die: _LabelledDie) -> bytes | None:
        box = die.evidence.boxes[die.place]
        jpeg = self._pictures.read(die.evidence.picture)
        return cut_out(decode_picture(jpeg, "The roll"), Box(*box)) if jpeg and box else None

    def _keep_crop(self, origin: str, png: bytes) -> None:
        self._crops[origin] = png
        self._crops.move_to_end(origin)
        if len(self._crops) > CROPS_KEPT:
            self._crops.popitem(last=False)


def _labelled_dice(steps: Iterable[Step]) -> dict[str, _LabelledDie]:
    return {
        _origin(evidence, place): _LabelledDie(note.teaches, evidence, place)
        for step in steps
        if (evidence := step.evidence) and step.source is not Source.PRACTICE
        for place, note in enumerate(evidence.notes)
        if note.teaches
    }


def _origin(evidence: Evidence, place: int) -> str:
    """A correction renumbers the steps that it plays again, but a roll keeps its picture."""
    return f"{evidence.picture.removesuffix('.jpg')}-{place}"
