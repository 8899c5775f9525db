"""Writes a trained model as ONNX, and as a checkpoint small enough for a repository."""

import copy
import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import onnxslim
import torch

from dicekeeper.system.files import atomic_file, write_atomically
from dicekeeper.vision.training.networks.model import Batch, Model
from dicekeeper.vision.training.trainer.quantising import quantised


def export(network: Model, folder: Path, batches: Sequence[Batch]) -> None:
    """`batches` are samples like those that it was trained on."""
    network = copy.deepcopy(network).cpu().eval()
    halved = {
        name: value.half().contiguous() if value.is_floating_point() else value
        for name, value in network.state_dict().items()
    }
    with atomic_file(folder / "checkpoints" / f"{network.name}.pt") as file:
        torch.save({"average": halved}, file)
    # In small parts, as onnxruntime keeps every layer's values for a whole part.
    parts = (
        dict(zip(network.inputs, (each.numpy() for each in part), strict=True))
        for batch in batches
        for part in zip(*(each.chunk(10) for each in network.inputs_of(batch)), strict=True)
    )
    model = quantised(as_onnx(network, batches[0]), parts)
    write_atomically(folder / f"{network.name}.onnx", model.SerializeToString())


def as_onnx(network: Model, example: Batch) -> onnx.ModelProto:
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            tuple(each[:2] for each in network.inputs_of(example)),
            written,  # type: ignore[arg-type]
            input_names=list(network.inputs),
            output_names=list(network.outputs),
            dynamic_axes=network.inputs | network.outputs,
            opset_version=17,
            dynamo=False,
        )
    model: onnx.ModelProto = onnxslim.slim(onnx.load_from_string(written.getvalue()))
    # These can hold the paths of the machine that did the training.
    onnx.helper.strip_doc_string(model)
    return model
