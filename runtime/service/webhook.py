"""Delivers events as HTTP POST requests."""

import requests

from kenlet.runtime.service.config import WebhookConfig
from kenlet.runtime.service.events import DeliveryError, Event

TIMEOUT_SECONDS = 30


class Webhook:
    """Posts events to the URL of `config`, on a persistent connection."""

    def __init__(self, config: WebhookConfig) -> None:
        self._url, self._session = config.url, requests.Session()
        self._session.headers.update({"Content-Type": "application/json"} | config.headers)

    def send_event(self, event: Event) -> None:
        """Post `event` as JSON. Raise `DeliveryError` unless the status is 2xx."""
        try:
            # Following a redirect could change the method to GET, which discards the event.
            response = self._session.post(
                self._url, event.to_json().encode(), timeout=TIMEOUT_SECONDS, allow_redirects=False
            )
        except (requests.RequestException, ValueError) as error:  # its message contains the URL or a header
            raise DeliveryError(f"the request failed with {type(error).__name__}") from None
        if not 200 <= response.status_code < 300:
            raise DeliveryError(f"the receiver responded with status {response.status_code}")
