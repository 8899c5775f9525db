"""Trains each model of a plan and exports it."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

import torch

from dicekeeper.vision.training.art.library import Library
from dicekeeper.vision.training.cache import cache_folder
from dicekeeper.vision.training.networks.classifier import Classifier
from dicekeeper.vision.training.networks.detector import Detector, LargeDetector
from dicekeeper.vision.training.networks.face_classifier import FaceClassifier
from dicekeeper.vision.training.networks.model import Model
from dicekeeper.vision.training.photos import load_photos
from dicekeeper.vision.training.plan import Plan
from dicekeeper.vision.training.scenery import Scenery
from dicekeeper.vision.training.trainer.export import export
from dicekeeper.vision.training.trainer.loading import Sources, batches
from dicekeeper.vision.training.trainer.loop import Training

MODELS: dict[str, type[Model]] = {
    model.name: model for model in (Detector, Classifier, FaceClassifier, LargeDetector)
}
_BATCHES_TO_QUANTISE_BY = 4


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError) as error:
        raise ValueError(f"torch cannot use the device “{device}”: {error}") from error


def train(plan: Plan) -> dict[str, int]:
    """Gives the step that each model has reached."""
    # Fetched here, so that the processes do not each fetch it.
    Library.load("train", cache_folder())
    # Small networks use the cores far better as processes than as threads.
    with ProcessPoolExecutor(len(plan.steps), multiprocessing.get_context("spawn")) as pool:
        running = {name: pool.submit(_train_model, name, plan) for name in plan.steps}
        return {name: model.result() for name, model in running.items()}


def _train_model(name: str, plan: Plan) -> int:
    cores = max(1, (os.cpu_count() or 1) // len(plan.steps))
    # A GPU waits for samples. A CPU draws one in a fifth of the time that it takes to learn it.
    usual_workers = cores // 5 if plan.device == "cpu" else cores - 1
    workers = usual_workers if plan.workers is None else plan.workers
    torch.set_num_threads(max(1, cores - workers))
    torch.set_flush_denormal(True)
    training, photos = Training(MODELS[name], plan), load_photos(plan.photos, "train")
    library = Library.load("train", cache_folder())
    sources = Sources(library, photos, Scenery.gather(plan.scenery, photos))
    fresh = batches(MODELS[name], sources, plan.seed * 10_000_000 + training.step, workers)
    training.run(fresh, bar_line=list(plan.steps).index(name))
    export(training.average, plan.run, list(islice(fresh, _BATCHES_TO_QUANTISE_BY)))
    return training.step
