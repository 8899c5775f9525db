"""`dicekeeper render`: writes rendered pictures, with their labels, for `evaluate`."""

from pathlib import Path

import click
from tqdm import tqdm

from dicekeeper.cli_common import BadInput, train_extra

_EXAMS = ["symbols", "d4-d30", "taught", "look-alikes", "mixed", "d6-at-60", "d8-d20-at-50"]


@click.command(context_settings={"show_default": True})
@click.argument("exam", type=click.Choice(_EXAMS))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--pictures", type=click.IntRange(min=1), default=150)
@click.option("--split", type=click.Choice(["test", "validation", "train"]), default="test")
@click.option("--seed", type=int, default=0)
def command(exam: str, folder: Path, pictures: int, split: str, seed: int) -> None:
    """Render labelled dice into DIR. The test split's icons and fonts were never trained on."""
    if any(folder.glob("*")):
        raise BadInput(f"{folder} is not empty. Choose a new folder.")
    with train_extra():
        from dicekeeper.vision.training.art.library import Library
        from dicekeeper.vision.training.cache import cache_folder
        from dicekeeper.vision.training.exams import EXAMS, ExamRenderer, write_exam

        rendered = EXAMS[exam](ExamRenderer(Library.load(split, cache_folder()), seed), pictures)
        write_exam(tqdm(rendered, exam, unit=" pictures", disable=None), folder)
