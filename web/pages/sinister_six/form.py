"""The form in which an owner copies out their printed sheet."""

from collections.abc import Iterator

from flask import render_template

from engine.record import MAX_NAME_LENGTH
from engine.sinister_six import sheet as printed
from engine.sinister_six.sheet import NUMBERS, Ability, Sheet

# A new form starts from these alone, so that no invented number is left in by mistake.
FROM_THE_RULEBOOK = {
    "strength.start": 8,
    "combat.start": 3,
    "toughness.0.gain": 3,
    "toughness.1.gain": 3,
}
# What the page's script fills with the fields. It cannot tell from a name where a list belongs.
SKELETON = {
    **{ability.value: [] for ability in Ability},
    "city": [],
    "villains": [{"number": number, "boxes": []} for number in NUMBERS],
}


def sheet_form(sheet: Sheet | None, replacing: str | None = None) -> str:
    entered = dict(_by_path(sheet.as_json())) if sheet else dict(FROM_THE_RULEBOOK)
    if replacing is None:
        entered.pop("name", None)
    return render_template(
        "sinister-six/form.html",
        entered=entered,
        sheet_id=replacing,
        skeleton=SKELETON,
        printed=printed,
        longest_name=MAX_NAME_LENGTH,
    )


def _by_path(value: object, *path: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _by_path(part, *path, step)
    else:
        yield ".".join(map(str, path)), value
