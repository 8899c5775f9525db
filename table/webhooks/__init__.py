"""Tells other programs of rolls, damage and wins, without ever making a move wait."""

from dicekeeper.table.webhooks.device import Webhooks
from dicekeeper.table.webhooks.settings import Subscription, Topic

__all__ = ["Subscription", "Topic", "Webhooks"]
