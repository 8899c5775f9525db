"""Examples out of a picture in which every die shows one face."""

from vision.dice import Image
from vision.reading import DiceReader
from vision.teaching.example import Example


def examples_in(image: Image, face: str, reader: DiceReader) -> list[Example]:
    """Strange artwork can make a die look like no die, so a lone find is trusted all the same."""
    likely = [die for die in reader.read(image) if sum(each.chance for each in die.guesses) > 0.5]
    examples = [Example.cut(face, image, die.box, die.lean) for die in likely]
    return examples or [Example.cut(face, image, box) for box in reader.find(image)[:1]]
