"""`--model`, with real ultralytics exports and with graphs whose answer is known."""

import numpy as np
import pytest

from dicekeeper.vision.practice.rows import dice_in_rows
from dicekeeper.vision.reading import BadModel, DiceReader

onnx = pytest.importorskip("onnx", reason="The train extra is missing: python run.py test")

# In the 320-pixel square that a 640 x 360 picture is boxed into, 70 rows lie above the picture.
NEEDS_SUPPRESSION = [
    [80, 81, 240],
    [160, 160, 160],
    [30, 30, 30],
    [30, 30, 30],
    [0.9, 0.6, 0.1],
    [0, 0, 0.5],
]
ALREADY_SUPPRESSED = [
    [65, 145, 95, 175, 0.9, 0],
    [225, 145, 255, 175, 0.5, 1],
    [0, 0, 9, 9, 0.01, 0],
]


def model_answering(rows, file, task="detect"):
    answer = onnx.numpy_helper.from_array(np.array([rows], np.float32))
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("Constant", [], ["output0"], value=answer)],
        "own",
        [onnx.helper.make_tensor_value_info("images", onnx.TensorProto.FLOAT, [1, 3, 320, 320])],
        [onnx.helper.make_tensor_value_info("output0", onnx.TensorProto.FLOAT, answer.dims)],
    )
    model = onnx.helper.make_model(
        graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 17)]
    )
    onnx.helper.set_model_props(model, {"task": task, "names": "{0: 'Dragon', 1: 'skull'}"})
    onnx.save(model, file)
    return file


@pytest.mark.parametrize("rows", [NEEDS_SUPPRESSION, ALREADY_SUPPRESSED])
def test_both_layouts_give_faces_and_boxes_in_the_pictures_pixels(tmp_path, rows):
    reader = DiceReader(model=model_answering(rows, tmp_path / "own.onnx"))
    dice = reader.read(dice_in_rows(["1", "2"]))
    assert [(die.face, die.sure, die.colour) for die in dice] == [
        ("dragon", True, "white"),
        ("skull", False, "white"),
    ]
    assert [tuple(die.box) for die in dice] == [(130, 150, 190, 210), (450, 150, 510, 210)]


def test_a_checkpoint_reads_what_ultralytics_itself_predicts(tmp_path):
    import dicekeeper.vision.training.networks  # noqa: F401, I001 - keeps ultralytics offline
    import torch
    from ultralytics import YOLO
    from ultralytics.nn.tasks import DetectionModel

    from dicekeeper.vision.training.networks.detector import Detector

    trained = Detector()
    trained.load_state_dict(torch.load("models/checkpoints/detector.pt")["average"])
    yolo = DetectionModel(Detector.layout(), verbose=False)
    yolo.load_state_dict(trained.yolo.state_dict())
    yolo.names = {0: "dragon"}
    torch.save({"model": yolo, "train_args": {"imgsz": 320}}, tmp_path / "best.pt")
    picture = dice_in_rows(["3", "5"], 50, (320, 320))

    predicted = YOLO(tmp_path / "best.pt").predict(picture, iou=0.45, verbose=False)[0]
    dice = DiceReader(model=tmp_path / "best.pt").read(picture)

    assert [die.face for die in dice] == ["dragon", "dragon"]
    expected = np.array(sorted(predicted.boxes.xyxy.tolist()))
    assert np.array([die.box for die in dice]) == pytest.approx(expected, abs=1)
    assert [file.name for file in tmp_path.iterdir()] == ["best.pt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.onnx", None, "cannot be opened"),
        ("yolo11n.pt", None, "cannot be opened"),
        ("text.onnx", b"hello", "not an ONNX model"),
        ("text.pt", b"hello", "not an ultralytics checkpoint"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(BadModel, match=f"{name}.*{cause}"):
        DiceReader(model=tmp_path / name)


def test_a_classifier_is_no_detector(tmp_path):
    with pytest.raises(BadModel, match="not an ultralytics detector"):
        DiceReader(model=model_answering([[0.5, 0.5]], tmp_path / "own.onnx", task="classify"))
