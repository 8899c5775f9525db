"""A named set of examples."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from vision.reading.classifier import Classifier
from vision.teaching.example import Example
from vision.teaching.faults import SetFull
from vision.teaching.head import Head

MOST_EXAMPLES = 1000


@dataclass(frozen=True)
class DiceSet:
    name: str
    examples: tuple[Example, ...] = ()

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(example.face for example in self.examples))

    def showing(self, face: str) -> tuple[Example, ...]:
        return tuple(example for example in self.examples if example.face == face)

    def with_examples(self, more: Iterable[Example]) -> "DiceSet":
        """A picture that is already there takes its new face."""
        examples = {example.id: example for example in (*self.examples, *more)}
        if len(examples) > MOST_EXAMPLES:
            raise SetFull(f"A set holds {MOST_EXAMPLES} examples at most. Remove some first.")
        return replace(self, examples=tuple(examples.values()))

    def without(self, ids: Iterable[str]) -> "DiceSet":
        gone = set(ids)
        return replace(self, examples=tuple(e for e in self.examples if e.id not in gone))

    def fitted(self, classifier: Classifier) -> Head | None:
        return Head.fit(self.examples, classifier) if self.examples else None
