"""Each browser reads the table in its own language. Catalogues are `translations/<code>.po`."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from flask import g, request

from engine.text import ENGLISH, Text

LANGUAGE_COOKIE = "dicekeeper_language"
CATALOGUES = Path(__file__).with_name("translations")


@cache
def languages() -> tuple[str, ...]:
    return ("en", *sorted(path.stem for path in CATALOGUES.glob("*.po")))


def the_language() -> str:
    if "language" not in g:
        asked = (tag.lower().partition("-")[0] for tag, _ in request.accept_languages)
        wishes = (request.cookies.get(LANGUAGE_COOKIE), *asked)
        g.language = next((wish for wish in wishes if wish in languages()), "en")
    return str(g.language)


def say(text: Text) -> str:
    return text.render(_catalogue(the_language()))


@cache
def _catalogue(language: str) -> NullTranslations:
    """Compiled when first needed, so that there is no build step to forget."""
    if language == "en":
        return ENGLISH
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
