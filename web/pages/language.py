"""The menu's language switch. The choice is a cookie, so each browser has its own."""

from functools import cache

from babel import Locale

from dicekeeper.engine.data import quoted
from dicekeeper.engine.text import Text
from dicekeeper.table.game.json_models import JsonModel
from dicekeeper.table.refusals import NotFound
from dicekeeper.web.access.checks import set_cookie
from dicekeeper.web.api.routing import ApiBlueprint
from dicekeeper.web.language import LANGUAGE_COOKIE, languages, the_language

blueprint = ApiBlueprint("language", __name__)


class LanguageJson(JsonModel):
    language: str


@blueprint.operation("POST /language/<code>")
def choose(code: str) -> LanguageJson:
    if code not in languages():
        raise NotFound(
            Text(
                "There is no language “{language}”. Use one of: {languages}.",
                language=quoted(code),
                languages=languages(),
            )
        )
    set_cookie(LANGUAGE_COOKIE, code)
    return LanguageJson(language=code)


@blueprint.app_template_global()
def other_languages() -> dict[str, str]:
    """Each under its own name, which is the one that its readers look for."""
    return {code: _own_name(code) for code in languages() if code != the_language()}


@cache
def _own_name(code: str) -> str:
    return (Locale(code).language_name or code).capitalize()
