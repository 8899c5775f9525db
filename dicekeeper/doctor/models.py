"""Do the models load, and do they read a picture whose dice are known?"""

import time
from collections.abc import Iterator

from dicekeeper.doctor.finding import Finding, Level
from vision.practice.rows import dice_in_rows
from vision.reading import BadModel, DiceReader

FACES = ("2", "5", "3")
WAY_OUT = "Install Dicekeeper again."


def check_models() -> Iterator[Finding]:
    try:
        reader = DiceReader()
    except (BadModel, ImportError) as error:
        yield Finding(Level.FAULT, f"The models do not load: {error} {WAY_OUT}")
        return
    picture = dice_in_rows(FACES)
    began = time.perf_counter()
    read = tuple(die.face for die in reader.read(picture))
    milliseconds = 1000 * (time.perf_counter() - began)
    if read == FACES:
        yield Finding(Level.OK, f"A test picture was read right, in {milliseconds:.0f} ms.")
    else:
        shown, seen = " ".join(FACES), " ".join(read) or "nothing"
        yield Finding(Level.FAULT, f"A test picture of {shown} was read as {seen}. {WAY_OUT}")
