"""A user's project, whose own modules have the names of our top-level folders."""

from pathlib import Path

MAIN = """
import models, web
import dicekeeper
print(", ".join(die.face for die in dicekeeper.read("roll.jpg")))
import engine, table, vision
assert {each.OWNER for each in (models, web, engine, table, vision)} == {"the user"}
"""


def write_a_users_project():
    """In the present folder. Its `main.py` prints the faces in `roll.jpg`."""
    Path("main.py").write_text(MAIN)
    for file in ("models.py", "table.py", "vision.py", "web/__init__.py", "engine/__init__.py"):
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text('OWNER = "the user"')
