"""An ONNX file, ready to run."""

import os
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]

_MOST_THREADS = 4
_ERRORS_ONLY = 4


class BadModel(ValueError):
    """The message names the file and the cause."""


class Network:
    def __init__(self, file: Path) -> None:
        # Only now, so that the first page does not wait for it.
        import onnxruntime

        # For Windows' own tracing. The uploader is stopped in vision/__init__.py.
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = thread_count()
        options.log_severity_level = _ERRORS_ONLY
        # Threads spin between layers, which is faster, but not between frames of a still table.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(
                file.read_bytes(), options, providers=["CPUExecutionProvider"]
            )
        except OSError as error:
            raise BadModel(f"{file} cannot be opened: {error.strerror}.") from error
        except Exception as error:  # onnxruntime's errors share no other base.
            raise BadModel(f"{file} is not an ONNX model that can be run: {error}") from error
        self.input = self._session.get_inputs()[0]
        self.input_names = [each.name for each in self._session.get_inputs()]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, batch: NDArray[Any], **others: NDArray[Any]) -> list[Floats]:
        return list(self._session.run(None, {self.input.name: batch, **others}))


def thread_count() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdigit() else min(_MOST_THREADS, os.cpu_count() or 1)


def softmax(scores: Floats, axis: int | tuple[int, ...] = -1) -> Floats:
    weights = np.exp(scores - scores.max(axis, keepdims=True))
    return np.asarray(weights / weights.sum(axis, keepdims=True))
