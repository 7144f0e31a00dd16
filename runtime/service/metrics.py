"""The Prometheus metrics of the cameras and the event queues."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from kenlet.runtime.service.camera import Camera
from kenlet.runtime.service.events import EventQueue

# Each row has a metric's type, name, source attribute and description.
_CAMERA_METRICS = (
    (GaugeMetricFamily, "kenlet_camera_online", "is_online", "1 if frames are arriving."),
    (GaugeMetricFamily, "kenlet_camera_last_frame_timestamp_seconds", "last_frame_timestamp", "The latest frame."),
    (CounterMetricFamily, "kenlet_camera_frames", "frame_count", "Frames examined."),
    (CounterMetricFamily, "kenlet_camera_inferences", "inference_count", "Regions classified."),
)
_QUEUE_METRICS = (
    (GaugeMetricFamily, "kenlet_events_pending", "pending_count", "Events that wait for delivery."),
    (CounterMetricFamily, "kenlet_events_delivered", "delivered_count", "Events that the receiver accepted."),
    (CounterMetricFamily, "kenlet_events_dropped", "dropped_count", "Events discarded from a full queue."),
)


@dataclass(frozen=True, eq=False)
class ServiceMetrics:
    """A Prometheus collector that reads `cameras` and `queues` when it is scraped."""

    cameras: list[Camera]
    queues: list[EventQueue]

    def collect(self) -> Iterator[Metric]:
        """Yield each metric, with one sample for each camera or receiver."""
        for label, sources, rows in (
            ("camera", self.cameras, _CAMERA_METRICS),
            ("receiver", self.queues, _QUEUE_METRICS),
        ):
            for metric_type, name, attribute, description in rows:
                metric = metric_type(name, description, labels=[label])
                for source in sources:
                    metric.add_metric([source.name], float(getattr(source, attribute)))
                yield metric
