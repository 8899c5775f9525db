"""The saved webhooks. An address works like a password, so no message may repeat it."""

from enum import StrEnum
from secrets import token_hex
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

from dicekeeper.engine.data import Data, plain_word
from dicekeeper.engine.text import Text
from dicekeeper.table.store.settings import Section

MOST_HOOKS = 10
LONGEST_ADDRESS = 2000


class Topic(StrEnum):
    ROLL = "roll"
    DAMAGE = "damage"
    WIN = "win"
    CORRECTION = "correction"


def _text(value: object) -> object:
    if not isinstance(value, str):
        raise ValueError(Text("give the address as text"))
    return value


def _web_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise ValueError(Text("give a whole address, starting with http:// or https://"))
    return url


def _topic(value: object) -> object:
    # The usual refusal quotes what was given, which may be an address in the wrong place.
    if (word := plain_word(value)) not in tuple(Topic):
        raise ValueError(Text("use one of: {topics}", topics=tuple(map(str, Topic))))
    return word


class Subscription(Data):
    url: Annotated[
        str,
        Field(max_length=LONGEST_ADDRESS, repr=False),
        BeforeValidator(_text),
        AfterValidator(_web_address),
    ]
    events: Annotated[
        tuple[Annotated[Topic, BeforeValidator(_topic)], ...], Field(min_length=1)
    ] = (Topic.ROLL, Topic.DAMAGE, Topic.WIN)


class Hook(Subscription):
    id: str = Field(pattern=r"^[0-9A-Za-z-]{1,16}$", default_factory=lambda: token_hex(4))

    @property
    def host(self) -> str:
        """Enough to tell hooks apart on the host's own page."""
        return urlsplit(self.url).netloc.rpartition("@")[2]


class WebhookSettings(Section):
    name = "webhooks"
    hooks: Annotated[tuple[Hook, ...], Field(max_length=MOST_HOOKS)] = ()
