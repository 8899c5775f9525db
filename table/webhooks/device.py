"""The table's webhooks, which are remembered between runs."""

import threading
from collections.abc import Mapping, Sequence

from dicekeeper.engine.text import Text
from dicekeeper.table.notifications import Change
from dicekeeper.table.refusals import NotFound, TooLarge
from dicekeeper.table.table import Table
from dicekeeper.table.webhooks.notices import notices, sample_notice
from dicekeeper.table.webhooks.sender import RETRY_AFTER_SECONDS, WebhookSender
from dicekeeper.table.webhooks.settings import MOST_HOOKS, Hook, Subscription, WebhookSettings


class Webhooks:
    name = "webhooks"

    def __init__(self, table: Table, waits: Sequence[float] = RETRY_AFTER_SECONDS) -> None:
        self._table, self._waits = table, waits
        self._lock = threading.Lock()
        self._before = table.current
        self.senders = tuple(map(self._new_sender, table.settings.load(WebhookSettings).hooks))
        self._stop_listening = table.listen(self._on_change)

    def start(self) -> None:
        """A sender is ready as soon as it is made, and connects only to deliver."""

    def stop(self) -> None:
        self._stop_listening()
        for sender in self.senders:
            sender.stop()

    def health(self) -> Mapping[str, object]:
        if not self.senders:
            return {"state": "off"}
        return {"state": "failing" if any(each.is_failing for each in self.senders) else "ok"}

    def add(self, subscription: Subscription) -> WebhookSender:
        hook = Hook(url=subscription.url, events=subscription.events)
        with self._lock:
            if len(self.senders) >= MOST_HOOKS:
                raise TooLarge(
                    Text("A table has at most {limit} webhooks. Remove one.", limit=MOST_HOOKS)
                )
            self._save([*(each.hook for each in self.senders), hook])
            self.senders += (sender := self._new_sender(hook),)
        self._tell_pages()
        return sender

    def remove(self, hook_id: str) -> None:
        with self._lock:
            leaving = self._find(hook_id)
            staying = tuple(each for each in self.senders if each is not leaving)
            self._save([each.hook for each in staying])
            self.senders = staying
        leaving.stop()
        self._tell_pages()

    def test(self, hook_id: str) -> None:
        self._find(hook_id).send(sample_notice())

    def _find(self, hook_id: str) -> WebhookSender:
        for sender in self.senders:
            if sender.hook.id == hook_id:
                return sender
        raise NotFound(Text("There is no such webhook."))

    def _on_change(self, change: Change) -> None:
        before, self._before = self._before, change.snapshot
        for notice in notices(change, before) if self.senders else ():
            for sender in self.senders:
                if notice.topic in sender.hook.events:
                    sender.send(notice)

    def _new_sender(self, hook: Hook) -> WebhookSender:
        return WebhookSender(hook, self._waits, self._tell_pages)

    def _save(self, hooks: Sequence[Hook]) -> None:
        self._table.settings.save(WebhookSettings(hooks=tuple(hooks)))

    def _tell_pages(self) -> None:
        self._table.signals.send(self.name)
