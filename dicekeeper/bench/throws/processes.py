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
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(mp_context=spawning, initializer=_keep_to_one_core) as pool:
        results = pool.map(work, *zip(*arguments, strict=True))
        return list(tqdm(results, total=len(arguments), unit=unit, leave=False, disable=None))


def _keep_to_one_core() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    cv2.setNumThreads(0)
