"""The table's webhooks, which are remembered between runs."""

import threading
from collections.abc import Mapping, Sequence

from engine.text import Text
from table.changes import Change
from table.refusals import NotFound, TooLarge
from table.table import Table
from table.webhooks.courier import RETRY_AFTER_SECONDS, Courier
from table.webhooks.notices import notices, trial
from table.webhooks.settings import MOST_HOOKS, Hook, Subscription, WebhookSettings


class Webhooks:
    name = "webhooks"

    def __init__(self, table: Table, waits: Sequence[float] = RETRY_AFTER_SECONDS) -> None:
        self._table, self._waits = table, waits
        self._lock = threading.Lock()
        self._before = table.current
        self.couriers = tuple(map(self._courier, table.settings.load(WebhookSettings).hooks))
        self._stop_listening = table.listen(self._hear)

    def start(self) -> None:
        """A courier is ready as soon as it is made, and connects only to deliver."""

    def stop(self) -> None:
        self._stop_listening()
        for courier in self.couriers:
            courier.stop()

    def health(self) -> Mapping[str, object]:
        if not self.couriers:
            return {"state": "off"}
        return {"state": "failing" if any(each.trouble for each in self.couriers) else "ok"}

    def add(self, wish: Subscription) -> Courier:
        hook = Hook(url=wish.url, events=wish.events)
        with self._lock:
            if len(self.couriers) >= MOST_HOOKS:
                raise TooLarge(
                    Text("A table has at most {limit} webhooks. Remove one.", limit=MOST_HOOKS)
                )
            self._remember([*(each.hook for each in self.couriers), hook])
            self.couriers += (courier := self._courier(hook),)
        self._tell_pages()
        return courier

    def remove(self, hook_id: str) -> None:
        with self._lock:
            leaving = self._find(hook_id)
            staying = tuple(each for each in self.couriers if each is not leaving)
            self._remember([each.hook for each in staying])
            self.couriers = staying
        leaving.stop()
        self._tell_pages()

    def test(self, hook_id: str) -> None:
        self._find(hook_id).send(trial())

    def _find(self, hook_id: str) -> Courier:
        for courier in self.couriers:
            if courier.hook.id == hook_id:
                return courier
        raise NotFound(Text("There is no such webhook."))

    def _hear(self, change: Change) -> None:
        before, self._before = self._before, change.snapshot
        for notice in notices(change, before) if self.couriers else ():
            for courier in self.couriers:
                if notice.topic in courier.hook.events:
                    courier.send(notice)

    def _courier(self, hook: Hook) -> Courier:
        return Courier(hook, self._waits, self._tell_pages)

    def _remember(self, hooks: Sequence[Hook]) -> None:
        self._table.settings.save(WebhookSettings(hooks=tuple(hooks)))

    def _tell_pages(self) -> None:
        self._table.signals.send(self.name)
