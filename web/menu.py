"""A page's entry in the menu."""

from dataclasses import dataclass

from engine.text import Text


@dataclass(frozen=True)
class MenuItem:
    label: Text
    endpoint: str
    icon: str = "book"
    order: int = 50
    host_only: bool = False
