"""Runs the long benchmarks' independent games side by side."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import cv2
from tqdm import tqdm

Result = TypeVar("Result")


def on_all_cores(
    work: Callable[..., Result], arguments: Sequence[Sequence[object]], unit: str
) -> list[Result]:
    """Or on as many as OMP_NUM_THREADS allows."""
    cores = int(os.environ.get("OMP_NUM_THREADS") or 0) or None
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _use_one_core) as pool:
        results = pool.map(work, *zip(*arguments, strict=True))
        return list(tqdm(results, total=len(arguments), unit=unit, leave=False, disable=None))


def _use_one_core() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    cv2.setNumThreads(0)
