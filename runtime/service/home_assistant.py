"""Home Assistant's MQTT discovery messages: one device for each camera, and one sensor for each region."""

import hashlib
import json
from importlib.metadata import version


def build_discovery_message(discovery_prefix: str, camera_topic: str, region: str) -> tuple[str, str]:
    """Return the topic and payload that announce a region.

    Args:
        discovery_prefix: The topic prefix that Home Assistant subscribes to.
        camera_topic: The prefix of the camera's topics, whose last level is its name.
        region: The region's name.
    """
    region_topic = f"{camera_topic}/{region}"
    sensor = {
        "name": region,
        "unique_id": _compute_id(region_topic),
        "state_topic": f"{region_topic}/state",
        "json_attributes_topic": f"{region_topic}/event",
        "availability_topic": f"{camera_topic}/availability",
        "device": {"name": camera_topic.rpartition("/")[2], "identifiers": [_compute_id(camera_topic)]},
        "origin": {"name": "Kenlet", "sw_version": version("kenlet")},
    }
    return f"{discovery_prefix}/sensor/{sensor['unique_id']}/config", json.dumps(sensor)


def _compute_id(topic: str) -> str:
    """Return a stable ID. Home Assistant allows only ASCII letters, digits, "_" and "-" in a discovery topic."""
    return f"kenlet_{hashlib.sha256(topic.encode()).hexdigest()[:16]}"
