"""Writes a trained stage as ONNX, and as a checkpoint small enough for a repository."""

import copy
import io
import warnings
from collections.abc import Iterable
from pathlib import Path

import onnx
import onnxslim
import torch

from vision.dice import Image
from vision.training.networks.quantising import quantised
from vision.training.networks.stage import Stage


def export(network: Stage, folder: Path, batches: Iterable[Image]) -> None:
    """`batches` are pictures like those that it was trained on."""
    (folder / "checkpoints").mkdir(parents=True, exist_ok=True)
    network = copy.deepcopy(network).cpu().eval()
    halved = {
        name: value.half().contiguous() if value.is_floating_point() else value
        for name, value in network.state_dict().items()
    }
    checkpoint = io.BytesIO()
    torch.save({"average": halved}, checkpoint)
    _replace(folder / "checkpoints" / f"{network.name}.pt", checkpoint.getvalue())
    model = quantised(as_onnx(network), batches)
    _replace(folder / f"{network.name}.onnx", model.SerializeToString())


def as_onnx(network: Stage) -> onnx.ModelProto:
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.zeros(2, *network.example_size, 3, dtype=torch.uint8),),
            written,  # type: ignore[arg-type]
            input_names=["pictures"],
            output_names=list(network.outputs),
            dynamic_axes={"pictures": network.input_axes, **network.outputs},
            opset_version=17,
            dynamo=False,
        )
    model: onnx.ModelProto = onnxslim.slim(onnx.load_from_string(written.getvalue()))
    # These can hold the paths of the machine that did the training.
    onnx.helper.strip_doc_string(model)
    return model


def _replace(file: Path, data: bytes) -> None:
    partial = file.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(file)
