"""A named set of examples."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from dicekeeper.vision.reading.inference import Cascade
from dicekeeper.vision.teaching.errors import SetFull
from dicekeeper.vision.teaching.example import Example
from dicekeeper.vision.teaching.head import Head

MOST_EXAMPLES = 1000
MOST_LEARNED = 300
"""Of the examples from play. The whole set is saved and fitted again after each of them."""


@dataclass(frozen=True)
class DiceSet:
    name: str
    examples: tuple[Example, ...] = ()
    """The oldest first."""

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(example.face for example in self.examples))

    def showing(self, face: str) -> tuple[Example, ...]:
        return tuple(example for example in self.examples if example.face == face)

    def with_examples(self, more: Iterable[Example]) -> "DiceSet":
        """A picture that is already there takes its new face.

        Past a limit, the oldest examples from play give way, of the face that has most of them.
        An example that was taught on purpose never does.
        """
        examples = list({example.id: example for example in (*self.examples, *more)}.values())
        learned = [example for example in examples if example.origin]
        room = min(MOST_LEARNED, MOST_EXAMPLES - len(examples) + len(learned))
        if room < 0:
            raise SetFull(f"A set holds {MOST_EXAMPLES} examples at most. Remove some first.")
        while len(learned) > room:
            counts = Counter(example.face for example in learned)
            oldest = max(learned, key=lambda example: counts[example.face])
            learned.remove(oldest)
            examples.remove(oldest)
        return replace(self, examples=tuple(examples))

    def merged(self, more: Iterable[Example]) -> "DiceSet":
        """A picture that is already there keeps its face."""
        known = {example.png for example in self.examples}
        return self.with_examples(example for example in more if example.png not in known)

    def without(self, ids: Iterable[str]) -> "DiceSet":
        gone = set(ids)
        return replace(self, examples=tuple(e for e in self.examples if e.id not in gone))

    def fitted(self, cascade: Cascade) -> Head | None:
        return Head.fit(self.examples, cascade) if self.examples else None
