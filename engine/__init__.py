"""The rules, one package for each game. Pure: no I/O, no clock, no chance."""

if __name__ == "engine":
    # Games that were added to a clone of release 0.1 import `engine.game` and so on. They must
    # get the same classes as everyone else, and not a second copy.
    import importlib
    import pkgutil
    import sys

    for _name in (found.name for found in pkgutil.iter_modules(__path__) if not found.ispkg):
        globals()[_name] = importlib.import_module(f"dicekeeper.engine.{_name}")
        sys.modules[f"engine.{_name}"] = globals()[_name]
