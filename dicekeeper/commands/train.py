"""`dicekeeper train`: trains the networks, exports them and calibrates `sure`."""

import math
from pathlib import Path

import click

from dicekeeper.cli_common import BadInput, train_extra
from dicekeeper.vision.training.plan import RATE, STEPS, Plan

_Folder = click.Path(exists=True, file_okay=False, path_type=Path)
_Steps = click.IntRange(min=0)


@click.command(context_settings={"show_default": True})
@click.argument("run", type=click.Path(file_okay=False, path_type=Path), default="runs/latest")
@click.option("--photos", type=_Folder, envvar="DICEKEEPER_PHOTOS", help="Its train/ is used.")
@click.option("--scenery", type=_Folder, multiple=True, help="Pictures that show no dice.")
@click.option("--detector-steps", type=_Steps, default=STEPS["detector"])
@click.option("--classifier-steps", type=_Steps, default=STEPS["classifier"])
@click.option("--face-classifier-steps", type=_Steps, default=STEPS["face-classifier"])
@click.option("--large-detector-steps", type=_Steps, default=0, help="It takes a GPU.")
@click.option("--rate", type=click.FloatRange(0, 0.1), default=RATE, help="Of learning, at most.")
@click.option("--workers", type=click.IntRange(0, 256), help="Samplers for each network.")
@click.option("--from", "start", type=_Folder, help="Begin with these checkpoints.")
@click.option("--minutes", type=click.FloatRange(min=0), default=math.inf, help="Then stop.")
@click.option("--device", default="cpu", help="cpu, cuda, cuda:1 or mps.")
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option("--calibration-renders", type=_Steps, default=400, help="Pictures of ten dice.")
def command(
    run: Path,
    photos: Path | None,
    scenery: tuple[Path, ...],
    detector_steps: int,
    classifier_steps: int,
    face_classifier_steps: int,
    large_detector_steps: int,
    rate: float,
    workers: int | None,
    start: Path | None,
    minutes: float,
    device: str,
    seed: int,
    calibration_renders: int,
) -> None:
    """Train the models in the folder RUN. The same command goes on from where it stopped."""
    if photos is None:
        click.echo("No --photos were given, so this run learns from renders alone.", err=True)
    elif not (photos / "train").is_dir():
        raise BadInput(f"{photos} has no folder called train.")
    steps = {
        "detector": detector_steps,
        "classifier": classifier_steps,
        "face-classifier": face_classifier_steps,
    }
    if large_detector_steps:
        steps["large-detector"] = large_detector_steps
    with train_extra():
        from dicekeeper.vision.training.art.library import Library
        from dicekeeper.vision.training.cache import cache_folder
        from dicekeeper.vision.training.calibration.confidence import calibrate
        from dicekeeper.vision.training.photos import load_photos
        from dicekeeper.vision.training.trainer.processes import check_device, train

        check_device(device)
        reached = train(
            Plan(run, photos, steps, start, scenery, minutes, device, seed, rate, workers)
        )
        library, held_back = (
            Library.load("validation", cache_folder()),
            load_photos(photos, "validation"),
        )
        calibration = calibrate(run, library, held_back, calibration_renders)
    for name, step in reached.items():
        click.echo(f"{name}: step {step} of {steps[name]}")
    click.echo(
        f"Sure from {calibration.sure}, and a d6's number from {calibration.sure_of_d6_number}."
    )
    click.echo(f"Try it with: dicekeeper read --model {run} PHOTO")
