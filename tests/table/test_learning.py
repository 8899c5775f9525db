"""What answers and corrections teach, and how undo takes it back."""

import shutil
import threading
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from dicekeeper.engine.record import Record
from dicekeeper.engine.rolls import Rolled
from dicekeeper.table.dice_sets.editor import DiceSetEditor
from dicekeeper.table.game.steps import Source
from dicekeeper.table.photos.evidence import SeenRoll
from dicekeeper.table.table import Table
from dicekeeper.vision.dice import Box, Die, Guess, Lean
from dicekeeper.vision.teaching import DiceSet, DiceSetStore, Example
from tests.support.fights import given, start

STORED = Path(__file__).parents[1] / "stored"


def seen(readings, size=40):
    """A row of dice, each of its own noise. "3?" is unsure, and "3/4?" may also be a 4."""
    image = np.random.default_rng(1).integers(0, 255, (3 * size, 14 * size, 3), np.uint8)
    dice = []
    for place, word in enumerate(readings.split()):
        faces = word.rstrip("?").split("/")
        box = Box((2 * place + 1) * size, size, (2 * place + 2) * size, 2 * size)
        guesses = tuple(Guess(face, 0.9 / len(faces)) for face in faces)
        dice.append(Die(box, "d6", faces[0], "red", 0.9, "?" not in word, guesses))
    return SeenRoll(image, tuple(dice))


def faces(words):
    return [Rolled(face) for face in words.split()]


def throw(table, seen_roll, played, player=0, source=Source.CAMERA):
    game = table.current.id
    return table.roll(game, player, faces(played), source=source, seen_roll=seen_roll).step.number


def taught(table, name):
    sets = table.dice_sets.store
    return [each.face for each in sets.open(name).examples] if name in sets else []


def free_roll(table):
    return table.start(Record(game="free-roll")).id


def test_each_game_learns_its_unsure_and_misread_dice_into_a_set_of_its_own(table):
    free_roll(table)
    throw(table, seen("1 2? 3 unknown?"), "1 2 4 moon")
    start(table, *given(0, dice=2))
    throw(table, seen("sword unknown?"), "sword bag")
    assert taught(table, "Free roll") == ["2", "4", "moon"]
    assert taught(table, "Dice Fights") == ["bag"]


def test_a_chosen_set_serves_and_learns_for_every_game(table):
    DiceSetEditor(table).begin("Retail")
    free_roll(table)
    throw(table, seen("2?"), "2")
    assert (table.dice_sets.store.names(), taught(table, "Retail")) == (["Retail"], ["2"])


def test_the_very_next_picture_is_read_with_the_answer(table, strange_dice):
    free_roll(table)
    picture = strange_dice(["zigzag", "ladder"] * 2)
    dice = tuple(table.dice_sets.reader().read(picture))
    throw(table, SeenRoll(picture, dice), "zigzag ladder zigzag ladder")
    other = strange_dice(["ladder", "zigzag"], seed=6)
    assert [die.face for die in table.dice_sets.reader().read(other)] == ["ladder", "zigzag"]
    table.undo(table.current.id)
    assert "ladder" not in [die.face for die in table.dice_sets.reader().read(other)]


def test_a_move_does_not_wait_for_the_set_to_be_saved(table):
    free_roll(table)
    disk = threading.Event()
    table.dice_sets.change_later(lambda _: disk.wait(30))
    throw(table, seen("2?"), "2")
    throw(table, seen("3?"), "3")
    assert not (table.folder / "sets").exists()
    disk.set()
    assert taught(table, "Free roll") == ["2", "3"]


@pytest.mark.parametrize(
    ("read", "played", "examples"),
    [
        ("1 3 5", "sword shield bag", []),
        ("1 3/4? 5", "sword shield bag", []),
        ("1 5/3? 5", "sword shield bag", []),
        ("1 unknown? 5", "sword shield bag", []),
        ("1 3/5? 5", "sword shield bag", ["3"]),
        ("1 5? 5", "1 4 5", ["4"]),
        ("sword 3? bag", "sword shield bag", []),
        ("sword 3/unknown? bag", "sword shield bag", ["shield"]),
        ("sword 1 bag", "sword shield bag", ["shield"]),
    ],
)
def test_a_pip_die_is_never_taught_as_the_symbol_that_it_stands_for(table, read, played, examples):
    start(table, *given(0, dice=3))
    throw(table, seen(read), played)
    assert taught(table, "Dice Fights") == examples


@pytest.mark.parametrize(("read", "examples"), [("sword sword", ["shield"]), ("1 1", [])])
def test_nor_is_it_by_a_correction(table, read, examples):
    game = start(table, *given(0, dice=2))
    table.correct(game, throw(table, seen(read), read), faces("shield sword"))
    assert taught(table, "Dice Fights") == examples


def test_simulated_and_cocked_dice_teach_nothing(table):
    game = free_roll(table)
    step = throw(table, seen("2? 5"), "2 5", source=Source.PRACTICE)
    table.correct(game, step, faces("2 3"))
    leaning = seen("4?")
    throw(table, SeenRoll(leaning.image, (replace(leaning.dice[0], cocked=True),)), "4")
    assert table.dice_sets.store.names() == []


def test_each_correction_replaces_the_lesson_before_and_each_undo_brings_it_back(table):
    game = free_roll(table)
    throw(table, seen("5 1?"), "5 1")
    history = [["1"]]
    for true, examples in (("3 1", ["1", "3"]), ("3 6", ["3", "6"]), ("5 6", ["6"])):
        roll = next(step for step in table.log(game) if step.dice)
        table.correct(game, roll.number, faces(true))
        assert sorted(taught(table, "Free roll")) == examples
        history.append(examples)
    for examples in [*reversed(history[:-1]), []]:
        table.undo(game)
        assert sorted(taught(table, "Free roll")) == examples


@pytest.mark.parametrize("true", ["2 3 6", "5 2"])
def test_a_correction_that_does_not_say_which_die_is_which_teaches_nothing(table, true):
    game = free_roll(table)
    table.correct(game, throw(table, seen("5 2 6"), "5 2 6"), faces(true))
    assert taught(table, "Free roll") == []


def test_undo_takes_a_lesson_back_after_a_restart_and_a_change_of_set(tmp_path):
    with Table(tmp_path) as table:
        game = free_roll(table)
        throw(table, seen("5?"), "5")
        throw(table, seen("5?"), "3")
    with Table(tmp_path) as table:
        DiceSetEditor(table).begin("Other")
        table.undo(game)
        on_disk = DiceSetStore(tmp_path / "sets").open("Free roll")
        assert [example.face for example in on_disk.examples] == ["5"]


def test_examples_are_cut_from_the_full_picture_and_from_the_kept_one_only_if_need_be(tmp_path):
    seen_roll = seen("1 2? 3", size=300)
    full = [Example.cut("x", seen_roll.image, die.box).png for die in seen_roll.dice]
    with Table(tmp_path) as table:
        game = free_roll(table)
        table.correct(game, throw(table, seen_roll, "1 2 3"), faces("4 2 3"))
    with Table(tmp_path) as table:
        roll = next(step for step in table.log(game) if step.dice)
        table.correct(game, roll.number, faces("4 5 6"))
        pictures = {
            each.face: each.png for each in table.dice_sets.store.open("Free roll").examples
        }
    assert (pictures["4"], pictures["5"]) == (full[0], full[1])
    assert pictures["6"] != full[2]


def test_an_example_remembers_how_its_face_leaned(table):
    game, seen_roll = free_roll(table), seen("5")
    tilted = SeenRoll(seen_roll.image, (replace(seen_roll.dice[0], lean=Lean(0.1, -0.5)),))
    table.correct(game, throw(table, tilted, "5"), faces("3"))
    (example,) = DiceSetStore(table.folder / "sets").open("Free roll").examples
    assert example.lean == Lean(0.1, -0.5)


def test_a_die_entered_by_hand_does_not_shift_the_lessons(table):
    game = start(table, *given(0, dice=2, box=1))
    seen_roll = seen("unknown? sword")
    dice = [Rolled("bag", large=True), Rolled("sword"), Rolled("shield")]
    table.roll(game, 0, dice, source=Source.CAMERA, seen_roll=seen_roll)
    (example,) = table.dice_sets.store.open("Dice Fights").examples
    assert (example.face, example.png) == (
        "bag",
        Example.cut("bag", seen_roll.image, seen_roll.dice[0].box).png,
    )


@pytest.mark.parametrize("seed", range(3))
def test_after_any_play_the_set_holds_what_the_standing_rolls_teach(table, seed):
    chance, game = Random(seed), free_roll(table)
    for _ in range(25):
        rolls, luck = [step for step in table.log(game) if step.dice], chance.random()
        if rolls and luck < 0.3:
            table.undo(game)
        elif rolls and luck < 0.6:
            roll = chance.choice(rolls)
            other = chance.choice(sorted(set("123") - {roll.dice[0].face}))
            table.correct(game, roll.number, faces(other))
        else:
            throw(table, seen("1"), chance.choice("123"))
        standing = [step.dice[0].face for step in table.log(game) if step.dice]
        assert sorted(taught(table, "Free roll")) == sorted(f for f in standing if f != "1")


def test_a_roll_that_the_first_release_stored_teaches_when_it_is_corrected(tmp_path):
    with Table(shutil.copytree(STORED / "table-1", tmp_path / "table")) as table:
        game = table.current.id
        roll = next(step for step in table.log(game) if step.evidence)
        other = "bag" if roll.dice[0].face != "bag" else "sword"
        table.correct(game, roll.number, [Rolled(other), *roll.dice[1:]], rewind=True)
        assert taught(table, "Dice Fights") == [other]


def test_a_set_that_was_chosen_in_the_first_release_stays_in_use(tmp_path, strange_dice):
    folder = shutil.copytree(STORED / "table-1", tmp_path / "table")
    (folder / "settings/reading.json").write_text('{"format": 1, "dice_set": "Runas"}')
    (folder / "sets").mkdir()
    shutil.copy(STORED.parent / "vision/teaching/format-1.zip", folder / "sets/set-Runas.zip")
    with Table(folder) as table:
        stored, game = table.dice_sets.set_in_use(), free_roll(table)
        (die,) = table.dice_sets.reader().read(strange_dice(["zigzag"], seed=8))
        throw(table, seen("2?"), "2")
        assert (die.face, taught(table, "Runas")[6:]) == ("zigzag", ["2"])
        table.undo(game)
        assert table.dice_sets.set_in_use() == stored


def test_a_set_that_is_full_of_taught_examples_refuses_no_roll(table, client):
    png = Example.cut("axe", seen("1").image, Box(0, 0, 9, 9)).png
    examples = (Example("axe", png + b"%d" % number) for number in range(1000))
    full = table.dice_sets.store.add(DiceSet("Free roll", tuple(examples)))
    free_roll(table)
    assert throw(table, seen("2?"), "2") == 1
    assert table.dice_sets.set_in_use() == full
    assert "1000 examples at most" in client.get("/").text


def test_play_goes_on_when_the_games_own_set_is_damaged(table, client, strange_dice):
    table.dice_sets.store.add(DiceSet("Free roll"))
    (table.folder / "sets/set-Free roll.zip").write_bytes(b"no archive")
    free_roll(table)
    throw(table, seen("2?"), "2")
    assert [die.face for die in table.dice_sets.reader().read(strange_dice(["5"]))] == ["5"]
    assert "set-Free roll.zip is not a zip file" in client.get("/").text
    assert (table.folder / "sets/set-Free roll.zip").read_bytes() == b"no archive"
