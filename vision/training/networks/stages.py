"""Trains each stage of a plan and exports it."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import cv2
import torch

from vision.training.art.library import Library
from vision.training.cache import cache_folder
from vision.training.networks.classifier import Classifier
from vision.training.networks.detector import Detector
from vision.training.networks.export import export
from vision.training.networks.loop import Training
from vision.training.networks.stage import Stage
from vision.training.photos import load_photos
from vision.training.plan import Plan

STAGES: dict[str, type[Stage]] = {"detector": Detector, "classifier": Classifier}


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError) as error:
        raise ValueError(f"torch cannot use the device “{device}”: {error}") from error


def train(plan: Plan) -> dict[str, int]:
    """Gives the step that each stage has reached."""
    # Fetched here, so that the two processes do not both fetch it.
    Library.load("train", cache_folder())
    # Small networks use two cores far better as two processes than as two threads.
    with ProcessPoolExecutor(len(plan.steps), multiprocessing.get_context("spawn")) as pool:
        running = {name: pool.submit(_train_stage, name, plan) for name in plan.steps}
        return {name: stage.result() for name, stage in running.items()}


def _train_stage(name: str, plan: Plan) -> int:
    torch.set_num_threads(max(1, (os.cpu_count() or 1) // len(plan.steps)))
    torch.set_flush_denormal(True)
    cv2.setNumThreads(0)
    training = Training(STAGES[name], plan)
    library, photos = Library.load("train", cache_folder()), load_photos(plan.photos, "train")
    training.run(library, photos, bar_line=list(plan.steps).index(name))
    export(training.average, plan.run, training.batches())
    return training.step
