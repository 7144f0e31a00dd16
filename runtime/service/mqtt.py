"""Publishes a camera's events, states and availability to an MQTT broker."""

import ssl
import threading
from typing import Any
from urllib.parse import unquote, urlsplit

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from kenlet.core.errors import UsageError
from kenlet.core.progress import logger
from kenlet.core.text import format_label
from kenlet.runtime.service.config import MqttConfig
from kenlet.runtime.service.events import Event
from kenlet.runtime.service.home_assistant import build_discovery_message

_DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}
_KEEPALIVE_SECONDS = 15  # the broker publishes the last will after 1.5 times this without a packet
_MAX_RECONNECT_SECONDS = 4


class MqttPublisher:
    """One camera's connection to the broker. Each camera has its own, because a connection has a single last will.

    It connects in the background, and reconnects indefinitely.

    Args:
        config: The broker's address and the topic prefixes.
        camera: The camera's name.
        regions: The names of its regions.
    """

    def __init__(self, config: MqttConfig, camera: str, regions: list[str]) -> None:
        self._camera, self._topic = camera, f"{config.topic_prefix}/{camera}"
        discovered_regions = regions if config.discovery else []
        # They are published again after each connection, because a restarted broker may have lost them.
        self._retained_messages = dict(
            build_discovery_message(config.discovery_prefix, self._topic, region) for region in discovered_regions
        )
        # An empty payload deletes the state that an earlier run left.
        self._retained_messages |= {f"{self._topic}/{region}/state": "" for region in regions}
        self._retained_messages[f"{self._topic}/availability"] = "offline"
        self._retained_lock, self._failure_cause = threading.Lock(), ""
        self._acknowledged_ids: set[int] = set()
        self._acknowledgement = threading.Condition()
        self._client = self._create_client(config)
        self._client.loop_start()

    def update_state(self, event: Event) -> None:
        """Publish the label of `event` as its region's retained state, without blocking."""
        self._publish_retained(f"{self._topic}/{event.region}/state", format_label(event.label))

    def update_availability(self, is_online: bool) -> None:
        """Publish `is_online` as the camera's retained availability, without blocking."""
        self._publish_retained(f"{self._topic}/availability", "online" if is_online else "offline")

    def send_event(self, event: Event) -> None:
        """Publish `event` with QoS 1, and block until the broker acknowledges it. Paho resends it after a reconnect."""
        with self._acknowledgement:
            self._acknowledged_ids.clear()
        message_id = self._client.publish(f"{self._topic}/{event.region}/event", event.to_json(), qos=1).mid
        with self._acknowledgement:
            self._acknowledgement.wait_for(lambda: message_id in self._acknowledged_ids)

    def close(self) -> None:
        """Publish "offline" and disconnect."""
        self.update_availability(False)
        self._client.on_disconnect = None
        self._client.disconnect()
        self._client.loop_stop()

    def _create_client(self, config: MqttConfig) -> Client:
        url, client = urlsplit(config.url), Client(CallbackAPIVersion.VERSION2)
        if url.username:
            client.username_pw_set(unquote(url.username), url.password and unquote(url.password))
        if url.scheme == "mqtts":
            try:
                client.tls_set_context(ssl.create_default_context(cafile=config.ca_file))
            except OSError as error:
                raise UsageError(f"mqtt.ca_file must be a readable PEM file ({error.strerror})") from None
        client.will_set(f"{self._topic}/availability", "offline", qos=1, retain=True)
        client.reconnect_delay_set(1, _MAX_RECONNECT_SECONDS)
        client.on_connect, client.on_publish = self._handle_connect, self._handle_publish
        client.on_connect_fail = lambda *_: self._log_failure(
            "cannot connect: check mqtt.url, and mqtt.ca_file for TLS"
        )
        client.on_disconnect = lambda *_: self._log_failure("the connection was lost")
        client.connect_async(url.hostname or "", url.port or _DEFAULT_PORTS[url.scheme], _KEEPALIVE_SECONDS)
        return client

    def _publish_retained(self, topic: str, payload: str) -> None:
        """Use QoS 0: Paho would resend an unacknowledged QoS 1 message after the newer state of a reconnect."""
        with self._retained_lock:
            self._retained_messages[topic] = payload
            if self._client.is_connected():
                self._client.publish(topic, payload, retain=True)

    def _handle_connect(
        self, client: Client, _userdata: Any, _flags: Any, reason: ReasonCode, _properties: Any
    ) -> None:
        if reason.is_failure:
            self._log_failure(f"the broker refused the connection ({reason})")
            return
        if self._failure_cause:
            logger.warning("mqtt %s: connected", self._camera)
        self._failure_cause = ""
        with self._retained_lock:
            for topic, payload in self._retained_messages.items():
                client.publish(topic, payload, retain=True)

    def _handle_publish(self, _client: Client, _userdata: Any, message_id: int, *_: Any) -> None:
        with self._acknowledgement:
            self._acknowledged_ids.add(message_id)
            self._acknowledgement.notify()

    def _log_failure(self, cause: str) -> None:
        """Log only the first failure of an outage."""
        if not self._failure_cause:
            self._failure_cause = cause
            logger.warning("mqtt %s: %s; events are queued until it reconnects", self._camera, cause)
