"""Layouts as people type them, in a settings file or a request."""

from typing import Self

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from engine.data import Data, Whole
from engine.text import Text
from firmware_bridge import Layout, LayoutFault, Place
from firmware_bridge.layout import (
    DARK_LED_MILLIAMPS,
    LEAST_MILLIAMPS_FOR_LIGHT,
    MOST_SEATS,
    USB_MILLIAMPS,
)

_FAULTS = {
    LayoutFault.TOO_LITTLE_CURRENT: Text(
        "this many LEDs need a higher current limit: {each} mA each, and {spare} mA more. "
        "Beyond {usb} mA, give the strip a power supply of its own first",
        each=DARK_LED_MILLIAMPS,
        spare=LEAST_MILLIAMPS_FOR_LIGHT,
        usb=USB_MILLIAMPS,
    ),
    LayoutFault.HALF_PLACED: Text("give the first and last LED for every player, or for none"),
    LayoutFault.PAST_THE_END: Text("a player’s place runs past the end of the strip"),
    LayoutFault.OVERLAP: Text("two places overlap, so give each LED to one player"),
}


_whole = TypeAdapter(Whole).validate_python


class TypedPlace(Place, Data):
    @field_validator("player", "first", "last", mode="before")
    @classmethod
    def _is_a_number(cls, raw: object) -> object:
        return None if raw is None else _whole(raw)


class TypedLayout(Layout, Data):
    places: tuple[TypedPlace, ...] = Field(default=(), max_length=MOST_SEATS)

    @field_validator("leds", "turn", "brightness", "milliamps", mode="before")
    @classmethod
    def _is_a_number(cls, raw: object) -> object:
        return _whole(raw)

    @model_validator(mode="wrap")
    @classmethod
    def _put_faults_into_words(cls, raw: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(raw)
        except ValidationError as error:
            match error.errors()[0].get("ctx", {}).get("error"):
                case ValueError(args=[LayoutFault() as fault]):
                    raise ValueError(_FAULTS[fault]) from error
            raise
