"""A tiny run of the real command, from renders to ONNX."""

import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest

from dicekeeper import models
from dicekeeper.vision.practice.rows import dice_in_rows
from dicekeeper.vision.reading import DiceReader
from dicekeeper.vision.reading.classes import PRINTS
from dicekeeper.vision.reading.networks.runtime import Network
from dicekeeper.vision.reading.networks.weights import Weights

torch = pytest.importorskip("torch", reason="The train extra is missing: python run.py test")

ROUNDING = 0.1
"""Integer layers cost about half of this. Other weights of one lineage differ by 0.4 or more."""
SCENE, DIE = dice_in_rows(list("125"), 30, (288, 128)), dice_in_rows(["bag"], 44, (64, 64))
# A numeral, so that its mirror images give every output something to tell apart.
FACE = cv2.putText(np.full((48, 48, 3), 220, np.uint8), "4", (12, 36), 0, 1.2, (20, 20, 20), 3)
SAMPLES = {"detector": SCENE, "classifier": DIE, "face-classifier": FACE}


def batch_for(name):
    picture = SAMPLES[name.removeprefix("large-")]
    pictures = np.stack([picture, picture[::-1], picture[:, ::-1]])
    up = np.float32([(0, 0, 0), (1, 0, 0), (1, 0.1, -0.3)])
    return {"picture": torch.from_numpy(pictures), "up": torch.from_numpy(up)}


def network_of(name, checkpoint):
    from dicekeeper.vision.training.trainer.loop import load
    from dicekeeper.vision.training.trainer.processes import MODELS

    network = MODELS[name]().eval()
    network.load_state_dict(load(checkpoint)["average"])
    return network


def outputs_of(network, onnx_file):
    """Pairs of what ONNX and torch make of the same pictures."""
    inputs = network.inputs_of(batch_for(network.name))
    with torch.no_grad():
        expected = network(*inputs)
    expected = expected if isinstance(expected, tuple) else (expected,)
    named = {name: each.numpy() for name, each in zip(network.inputs, inputs, strict=True)}
    outputs = Network(onnx_file)(named.pop("pictures"), **named)
    return zip(outputs, (output.numpy() for output in expected), strict=True)


def assert_floats_agree_with_torch(run):
    from dicekeeper.vision.training.trainer.export import as_onnx

    for name in SAMPLES:
        network, file = network_of(name, run / f"{name}.pt"), run / f"{name}-floats.onnx"
        file.write_bytes(as_onnx(network, batch_for(name)).SerializeToString())
        for ours, theirs in outputs_of(network, file):
            np.testing.assert_allclose(ours, theirs, atol=2e-3, rtol=2e-3)


def rounding_error(folder):
    """Of the worst output of the models in `folder`, as a share of that output's spread."""
    pairs = []
    for name in SAMPLES:
        network = network_of(name, folder / "checkpoints" / f"{name}.pt")
        pairs += outputs_of(network, folder / f"{name}.onnx")
    (boxes, true_boxes), *others = pairs
    rows = zip(boxes.swapaxes(0, 1), true_boxes.swapaxes(0, 1), strict=True)
    return max(np.sqrt(np.mean((a - b) ** 2)) / b.std() for a, b in [*rows, *others])


def test_a_run_trains_exports_and_goes_on_from_where_it_stopped(tmp_path, library, monkeypatch):
    monkeypatch.delenv("DICEKEEPER_PHOTOS", raising=False)
    library("train"), library("validation")

    def train(steps, *more):
        command = [sys.executable, "-m", "dicekeeper", "train", tmp_path]
        options = ["--from", models.FOLDER / "checkpoints", "--calibration-renders", "2"]
        options += [f"--{name}-steps={steps}" for name in SAMPLES]
        return subprocess.run(
            [*command, *options, *more], capture_output=True, text=True, check=True
        )

    assert "classifier: step 1 of 1" in train(1).stdout
    before = (tmp_path / "classifier.onnx").read_bytes()
    resumed = train(2, "--workers=1", "--large-detector-steps=1")
    assert "1/2" in resumed.stderr
    assert "0/2" not in resumed.stderr
    assert "large-detector: step 1 of 1" in resumed.stdout
    assert (tmp_path / "large-detector.onnx").stat().st_size > 3 * (
        tmp_path / "detector.onnx"
    ).stat().st_size
    assert (tmp_path / "classifier.onnx").read_bytes() != before
    assert_floats_agree_with_torch(tmp_path)
    assert rounding_error(tmp_path) < ROUNDING
    for name in SAMPLES:
        integers, floats = (tmp_path / f"{name}{end}.onnx" for end in ("", "-floats"))
        assert integers.stat().st_size < floats.stat().st_size / 2
    assert [die.face for die in DiceReader(model=tmp_path).read(dice_in_rows(["4"]))] == ["4"]


def test_the_shipped_checkpoints_are_the_shipped_models():
    assert rounding_error(models.FOLDER) < ROUNDING


def test_the_shipped_models_come_to_20_megabytes_at_most():
    assert 1e6 < sum(file.stat().st_size for file in models.FOLDER.glob("*.onnx")) <= 20e6


def test_the_face_classifier_begins_by_reading_as_the_small_one_does():
    from dicekeeper.vision.training.networks.face_classifier import FaceClassifier

    small = network_of("classifier", models.FOLDER / "checkpoints" / "classifier.pt")
    large = FaceClassifier().eval()
    large.grow(small)
    pictures = torch.from_numpy(np.stack([dice_in_rows([n], 44, (64, 64)) for n in "2536"]))
    assert [PRINTS[n] for n in large(pictures)[0].argmax(1)] == [f"pips-{n}" for n in "2536"]


def test_a_checkpoint_of_the_first_release_keeps_its_prints_and_kinds():
    from dicekeeper.vision.training.networks.classifier import Classifier

    old = {n: v for n, v in Classifier().state_dict().items() if not n.startswith("hints")}
    old["icons.weight"] = torch.zeros(4096, 128)
    old["yolo.model.7.linear.weight"] = torch.zeros(42 + 7 + 128, 1280)
    old["yolo.model.7.linear.bias"] = torch.arange(42.0 + 7 + 128)
    network = Classifier().eval()
    network.load_state_dict(network.upgraded(old))
    prints, kinds, *_ = network(*network.inputs_of(batch_for("classifier")))
    assert (prints[0, :42].tolist(), kinds[0].tolist()) == ([*range(42)], [*range(42, 49)])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_run_of_the_first_release_still_reads(tmp_path):
    class FirstClassifier(torch.nn.Module):
        """With no hint, 42 prints, and two outputs of features before the map."""

        def __init__(self):
            super().__init__()
            self.ours = network_of("classifier", models.FOLDER / "checkpoints" / "classifier.pt")

        def forward(self, pictures):
            prints, kinds, marks, top = self.ours(pictures, 0.0 * pictures[:, 0, 0])
            return prints[:, :42], kinds, top + 1, top + 2, marks

    torch.onnx.export(
        FirstClassifier().eval(),
        batch_for("classifier")["picture"],
        tmp_path / "classifier.onnx",
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "batch"}},
        dynamo=False,
    )
    shutil.copy(models.FOLDER / "detector.onnx", tmp_path)
    (tmp_path / "calibration.json").write_text('{"sure": 0.91, "finder_weight": 1.1, "bias": -1}')
    dice = DiceReader(model=tmp_path).read(dice_in_rows(["4", "sword"]))
    assert [(die.face, die.sure) for die in dice] == [("4", True), ("sword", True)]
    assert Weights.load(tmp_path).calibration.detector_weight == 1.1


def test_tied_layers_see_a_turned_crop_alike_after_learning():
    from dicekeeper.vision.training.networks.classifier import Classifier
    from dicekeeper.vision.training.networks.symmetry import tie
    from dicekeeper.vision.training.trainer.optimiser import Optimiser

    torch.manual_seed(0)
    layers = Classifier().yolo.model[:-1]
    tie(layers)
    optimiser, crops = Optimiser(layers), torch.randn(2, 3, 64, 64)
    layers(crops)[:, ::3, 0].sum().backward()
    optimiser.step(0.01)

    def seen(crops):
        return layers(torch.cat([crops.rot90(turn, (2, 3)) for turn in range(4)]))

    upright, _, turned, *_ = seen(crops).mean((2, 3)).unflatten(1, (-1, 4)).sum(2)
    assert upright.std() > 0.01
    torch.testing.assert_close(upright, turned, atol=2e-3, rtol=2e-3)
