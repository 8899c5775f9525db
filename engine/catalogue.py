"""The games on offer: every package of `engine` that exposes a `GAME`."""

import importlib
import pkgutil

from dicekeeper import engine
from dicekeeper.engine.data import quoted
from dicekeeper.engine.game import AnyGame
from dicekeeper.engine.refusals import Malformed
from dicekeeper.engine.text import Text


def all_games() -> tuple[type[AnyGame], ...]:
    return tuple(game for name in _names() if (game := _load(name)))


def find_game(name: str) -> type[AnyGame]:
    wanted = "-".join(name.lower().replace("_", " ").split())
    if wanted in _names() and (game := _load(wanted)):
        return game
    raise Malformed(
        Text(
            "There is no game called “{name}”. Use one of: {games}.",
            name=quoted(name),
            games=tuple(game.name for game in all_games()),
        )
    )


def _names() -> list[str]:
    packages = (module for module in pkgutil.iter_modules(engine.__path__) if module.ispkg)
    return sorted(package.name.replace("_", "-") for package in packages)


def _load(name: str) -> type[AnyGame] | None:
    package = importlib.import_module(f"{engine.__name__}.{name.replace('-', '_')}")
    return getattr(package, "GAME", None)
