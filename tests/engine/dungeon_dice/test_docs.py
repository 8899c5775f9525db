"""docs/dungeon-dice.md: its examples run, and it leaves nothing out."""

import json
import re
from pathlib import Path

from dicekeeper.engine.dungeon_dice import GAME
from dicekeeper.engine.dungeon_dice.packs.dice import Kind
from dicekeeper.engine.dungeon_dice.terms import Ability
from dicekeeper.engine.record import Record, read_record, replay

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "dungeon-dice.md").read_text(encoding="utf-8")
PACK, RECORD = map(json.loads, re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL))


def test_the_example_pack_can_be_played():
    game = Record(game="dungeon-dice", players=["Ana", "Bo"], rules=PACK).create_game()
    assert game.view(game.start())["bags"] == {
        "monster": 5,
        "one-use": 0,
        "equipment": 8,
        "artifact": 0,
    }


def test_the_example_record_ends_as_it_says_and_its_state_is_described():
    record = read_record(RECORD)
    game = record.create_game()
    *_, (_, last) = replay(game, record.moves)
    view = game.view(last.state)
    assert view["last_fight"]["totals"] == {"heroes": 21, "monster": 20}
    assert [(hero["fame"], hero["level"]) for hero in view["players"]] == [(1, 2), (1, 2)]
    fields = {*view, *view["players"][0], *view["last_fight"], *view["last_fight"]["dice"][0]}
    assert {field for field in fields if f"`{field}`" not in PAGE} == {"game", "players", "winners"}


def test_every_move_option_field_and_ability_is_there():
    models = (*GAME.move_types, GAME.options_type, GAME.rules_type, Kind)
    words = {field for model in models for field in model.model_fields} - {"format"}
    words |= {kind.model_fields["type"].default for kind in GAME.move_types} | set(Ability)
    assert [word for word in words if f"`{word}`" not in PAGE] == []


def test_every_ruling_that_the_game_cites_is_there():
    sources = [
        *ROOT.glob("engine/dungeon_dice/**/*.py"),
        *ROOT.glob("web/templates/dungeon-dice/*.html"),
    ]
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    cited = set(re.findall(r"\b(?:DD|G)-\d+", code))
    assert len(cited) > 20
    assert [ruling for ruling in cited if f"| {ruling} |" not in PAGE] == []
