"""The games on offer: every package of `engine` that exposes a `GAME`."""

import importlib
import pkgutil

import engine
from engine.data import quoted
from engine.game import AnyGame
from engine.refusals import Malformed
from engine.text import Text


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
    return getattr(importlib.import_module(f"engine.{name.replace('-', '_')}"), "GAME", None)
