"""`dicekeeper teach`: makes a dice set from a folder of photos."""

from collections.abc import Iterator
from pathlib import Path

import click

from dicekeeper.cli_common import BadInput
from dicekeeper.data_folder import data_folder
from dicekeeper.vision.pictures import BadPicture, load_picture
from dicekeeper.vision.reading import DiceReader
from dicekeeper.vision.teaching import BadSet, DiceSet, DiceSetStore, Example
from dicekeeper.vision.teaching.check import FaceReport, check
from dicekeeper.vision.teaching.example import examples_in
from dicekeeper.vision.teaching.names import face_name, set_name


@click.command()
@click.argument("name")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--replace", is_flag=True, help="Start the set afresh. The old one can be brought back."
)
def command(name: str, folder: Path, replace: bool) -> None:
    """Make the dice set NAME from DIR/<face>/<photos>.

    Every die in a photo shows that face. Five examples of each face are enough.
    """
    try:
        taught = DiceSet(set_name(name)).with_examples(_examples(folder))
        sets = DiceSetStore(data_folder() / "sets")
        dice_set = sets.replace(taught) if replace else sets.add(taught)
    except BadSet as error:
        raise BadInput(str(error)) from error
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be opened: {error.strerror}.") from error
    click.echo(f"{dice_set.name}: each example, read as if it had not been taught")
    width = max(map(len, dice_set.faces))
    for report in check(dice_set):
        click.echo(f"  {report.face:<{width}}  {_verdict(report)}")


def _examples(folder: Path) -> Iterator[Example]:
    faces = [path for path in _visible(folder) if path.is_dir()]
    if not faces:
        raise BadInput(
            f"{folder} needs a folder of photos for each face, as in {folder / 'sword'}."
        )
    reader = DiceReader()
    for face in faces:
        try:
            name = face_name(face.name)
        except BadSet as error:
            raise BadInput(f"{face}: {error}") from error
        examples = [e for photo in _visible(face) for e in _examples_in(photo, name, reader)]
        if not examples:
            raise BadInput(f"No die was found in {face}, so nothing was taught. Add clear photos.")
        yield from examples


def _examples_in(photo: Path, face: str, reader: DiceReader) -> list[Example]:
    try:
        examples = examples_in(load_picture(photo), face, reader)
    except BadPicture as error:
        click.echo(f"Left out: {error}", err=True)
        return []
    if not examples:
        click.echo(f"Left out: no die was found in {photo}.", err=True)
    return examples


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))


def _verdict(report: FaceReport) -> str:
    parts = [f"{report.right} of {len(report.trials)} right"]
    if report.taken_for:
        parts.append(f"taken for {', '.join(report.taken_for)}")
    if report.examples_missing:
        parts.append(f"add {report.examples_missing} more")
    return "; ".join(parts)
