"""Events, and their ordered delivery to a receiver that may be slow or unavailable."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import msgspec

from kenlet.core.progress import logger
from kenlet.core.text import format_count

INITIAL_RETRY_SECONDS = 0.25
MAX_RETRY_SECONDS = 4.0
FLUSH_TIMEOUT_SECONDS = 5.0


@dataclass(frozen=True)
class Event:
    """A change of a region's stable label.

    Attributes:
        timestamp: When the change was confirmed, in UTC.
        camera: The camera's name in the configuration.
        region: The region's name, or "default" if the camera has no regions.
        label: The class name, or None for "unknown".
        previous_label: The label of the region's previous event. It is also None in the first event.
        probability: The probability of the closest known class.
        score: Higher means more likely known.
        model_id: The ID of the model that made the prediction.
        frame: The frame number, from 0.
    """

    timestamp: datetime
    camera: str
    region: str
    label: str | None
    previous_label: str | None
    probability: float
    score: float
    model_id: str
    frame: int

    def to_json(self) -> str:
        """Return the JSON object that `distill run` prints and sends."""
        return msgspec.json.encode(self).decode()


class DeliveryError(Exception):
    """The receiver did not accept an event. The message is logged, so it must contain no credential."""


class EventQueue:
    """A bounded queue whose thread delivers events in order. When it is full, the oldest event is dropped.

    Args:
        name: The receiver's name, for messages and metrics.
        send_event: Delivers one event, and may block. It is called again, with backoff, if it raises `DeliveryError`.
        capacity: The maximum number of events that wait behind the one being delivered.

    Attributes:
        delivered_count: The number of events that the receiver has accepted.
        dropped_count: The number of events that were discarded.
        error: The unexpected exception from `send_event` that stopped the delivery, if any.
    """

    def __init__(self, name: str, send_event: Callable[[Event], object], capacity: int) -> None:
        self.name, self._send_event = name, send_event
        self.delivered_count = self.dropped_count = self._submitted_count = 0
        self.error: Exception | None = None
        self._events: deque[Event] = deque(maxlen=capacity)
        self._condition, self._is_closed = threading.Condition(), False
        threading.Thread(target=self._deliver_events, name=name, daemon=True).start()

    @property
    def pending_count(self) -> int:
        """The number of events that are neither delivered nor dropped."""
        return self._submitted_count - self.delivered_count - self.dropped_count

    def put(self, event: Event) -> None:
        """Add `event`, without blocking."""
        with self._condition:
            if len(self._events) == self._events.maxlen:
                if not self.dropped_count:
                    logger.warning("%s: the queue is full, so the oldest events are being dropped", self.name)
                self.dropped_count += 1
            self._submitted_count += 1
            self._events.append(event)
            self._condition.notify_all()

    def close(self) -> None:
        """Deliver the pending events, unless the receiver accepts none for `FLUSH_TIMEOUT_SECONDS`."""
        with self._condition:
            while self.pending_count and not self.error and self._condition.wait(FLUSH_TIMEOUT_SECONDS):
                pass
            self._is_closed = True
            self._condition.notify_all()
            if undelivered_count := self.dropped_count + self.pending_count:
                logger.warning("%s: %s could not be delivered", self.name, format_count(undelivered_count, "event"))

    def _deliver_events(self) -> None:
        try:
            while event := self._wait_for_event():
                if self._send_with_retries(event):
                    with self._condition:
                        self.delivered_count += 1
                        self._condition.notify_all()
        except Exception as error:
            self.error = error

    def _wait_for_event(self) -> Event | None:
        with self._condition:
            self._condition.wait_for(lambda: self._events or self._is_closed)
            return None if self._is_closed else self._events.popleft()

    def _send_with_retries(self, event: Event) -> bool:
        """Return whether `event` was delivered before the queue was closed."""
        retry_seconds = 0.0
        while not self._is_closed:
            try:
                self._send_event(event)
            except DeliveryError as error:
                if not retry_seconds:
                    logger.warning("%s: %s; events are queued until it recovers", self.name, error)
                retry_seconds = min(max(2 * retry_seconds, INITIAL_RETRY_SECONDS), MAX_RETRY_SECONDS)
                with self._condition:
                    self._condition.wait_for(lambda: self._is_closed, retry_seconds)
            else:
                if retry_seconds:
                    logger.warning("%s: recovered", self.name)
                return True
        return False
