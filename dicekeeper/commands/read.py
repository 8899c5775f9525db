"""`dicekeeper read`: the dice in photos, and the rolls in videos."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from tqdm import tqdm

from dicekeeper.errors import BadInput
from dicekeeper.home import data_folder
from vision.annotate import annotate
from vision.dice import Die
from vision.files import Reading, read_file
from vision.pictures import PICTURE_SUFFIXES, BadPicture, encode_jpeg
from vision.reading import BadModel, DiceReader
from vision.sources.folders import files_in
from vision.sources.source import BadSource
from vision.sources.videos import VIDEO_SUFFIXES
from vision.teaching import BadSet, DiceSetStore


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each reading.")
@click.option(
    "--annotate",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each picture here, with its readings drawn on it.",
)
@click.option("--set", "set_name", metavar="NAME", help="Read with a taught dice set.")
@click.option("--model", type=click.Path(path_type=Path), help="Your own model, or a training run.")
def command(
    paths: tuple[str, ...],
    as_json: bool,
    folder: Path | None,
    set_name: str | None,
    model: Path | None,
) -> None:
    """Read the dice in photos, folders and videos."""
    try:
        dice_set = DiceSetStore(data_folder() / "sets").open(set_name) if set_name else None
        reader = DiceReader(dice_set, model)
    except (BadModel, BadSet) as error:
        raise BadInput(str(error)) from error
    album = Album(folder) if folder else None
    complaints = Complaints()
    files = [file for path in paths for file in _files_of(path, folder, complaints)]
    for file in tqdm(files, unit="file", delay=2, leave=False, disable=None):
        for reading in _readings(file, reader, complaints):
            line = json.dumps(_as_json(file, reading)) if as_json else _summary(file, reading)
            with tqdm.external_write_mode():
                click.echo(line)
            if album:
                album.add(file, reading)
    if complaints.count:
        raise SystemExit(BadInput.exit_code)


class Complaints:
    """One bad file does not stop the rest."""

    def __init__(self) -> None:
        self.count = 0

    def add(self, message: str) -> None:
        self.count += 1
        _tell(f"Error: {message}")


class Album:
    """Its names never clash with each other or with a photo's own."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: Counter[str] = Counter()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"{folder} cannot be made: {error.strerror}.") from error

    def add(self, file: str, reading: Reading) -> None:
        name = Path(file).stem[:100] + ("" if reading.time is None else f"-{reading.time:.2f}s")
        self._used[name.casefold()] += 1
        if (number := self._used[name.casefold()]) > 1:
            name += f" ({number})"
        path = self._folder / f"{name}.read.jpg"
        try:
            path.write_bytes(encode_jpeg(annotate(reading.image, reading.dice), quality=90))
        except OSError as error:
            raise BadInput(f"{path} cannot be written: {error.strerror}.") from error


def _files_of(path: str, album: Path | None, complaints: Complaints) -> list[str]:
    if not os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a name that is too long)
        return [path]
    try:
        files = files_in(Path(path), PICTURE_SUFFIXES | VIDEO_SUFFIXES)
    except OSError as error:
        complaints.add(f"{path} cannot be opened: {error.strerror}.")
        return []
    if album:
        files = [file for file in files if not file.name.endswith(".read.jpg")]
    if not files:
        complaints.add(f"{path} holds no photos or videos.")
    # Path would tidy "./rolls" into "rolls", and a source is the path as given.
    return [os.path.join(path, file.relative_to(path)) for file in files]  # noqa: PTH118


def _readings(file: str, reader: DiceReader, complaints: Complaints) -> Iterator[Reading]:
    count = 0
    try:
        for reading in read_file(file, reader):
            count += 1
            yield reading
    except (BadPicture, BadSource) as error:
        complaints.add(str(error))
    else:
        if not count:
            _tell(f"{file}: no dice were thrown and came to rest in this video.")


def _as_json(file: str, reading: Reading) -> dict[str, object]:
    height, width = reading.image.shape[:2]
    when = {} if reading.time is None else {"time": round(reading.time, 3)}
    dice = [die.as_json() for die in reading.dice]
    return {"source": file, "width": width, "height": height, **when, "dice": dice}


def _summary(file: str, reading: Reading) -> str:
    where = file if reading.time is None else f"{file} at {reading.time:.1f} s"
    dice = sorted(reading.dice, key=lambda die: (not die.face.isdecimal(), die.face.zfill(9)))
    if not dice:
        return f"{where}: no dice"
    return f"{where}: {', '.join(map(_word, dice))} ({', '.join(_totals(dice))})"


def _word(die: Die) -> str:
    return die.face + ("" if die.sure else "?") + ("" if die.kind == "d6" else f" on a {die.kind}")


def _totals(dice: list[Die]) -> Iterable[str]:
    yield "1 die" if len(dice) == 1 else f"{len(dice)} dice"
    if len(numbers := [int(die.face) for die in dice if die.face.isdecimal()]) > 1:
        yield f"total {sum(numbers)}"
    if unsure := sum(not die.sure for die in dice):
        yield f"{unsure} unsure"


def _tell(message: str) -> None:
    with tqdm.external_write_mode():
        click.echo(message, err=True)
