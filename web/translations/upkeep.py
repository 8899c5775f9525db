"""Brings a catalogue into step with the source, and says what is still wrong with it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from web.translations.source import Use


def read(path: Path) -> Catalog:
    """A catalogue that does not exist yet is empty, with its language's plural rules."""
    if not path.exists():
        return Catalog(path.stem, project="Dicekeeper", header_comment="#", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def update(catalogue: Catalog, uses: Iterable[Use]) -> None:
    """A reworded message keeps its old translation as a draft, marked fuzzy and not shown."""
    template = Catalog(creation_date=catalogue.creation_date)
    for use in uses:
        template.add(use.forms if len(use.forms) > 1 else use.forms[0], locations=[(use.file, 0)])
    catalogue.update(template)
    for message in catalogue:
        # Babel takes the "% i" of "95% interval" for a placeholder.
        message.flags.discard("python-format")


def faults(catalogue: Catalog, uses: Iterable[Use]) -> Iterator[str]:
    said = dict.fromkeys(use.forms for use in uses)
    listed = {_forms(message.id): message for message in catalogue if message.id}
    for english in said:
        if fault := _fault(english, listed.get(english), catalogue.num_plurals):
            yield f"{fault}: {english[0]}"
    yield from (f"No longer said: {english[0]}" for english in listed if english not in said)


def _fault(english: Sequence[str], message: Message | None, plurals: int) -> str | None:
    forms = _forms(message.string or "") if message else ()
    if message is None or not all(forms) or len(forms) != (plurals if message.pluralizable else 1):
        return "Not translated"
    if message.fuzzy:
        return "Marked fuzzy"
    try:
        wanted = _placeholders(english[-1])
        # A singular may spell its count as a word.
        optional = {"count"} if message.pluralizable else set()
        if all(wanted - optional <= _placeholders(form) <= wanted for form in forms):
            return None
    except ValueError:
        return "Unmatched braces"
    return "Placeholders differ"


def _forms(words: str | Sequence[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def _placeholders(template: str) -> set[str]:
    fields = (field for _, *field in Formatter().parse(template) if field[0] is not None)
    return {"".join(filter(None, field)) for field in fields}
