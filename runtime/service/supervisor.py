"""Starts the cameras, the event receivers and the server of one configuration, and stops them in order."""

import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from kenlet.core.errors import KenletError
from kenlet.core.text import format_truncated_list
from kenlet.runtime.reloading import ReloadableModel, watch_models
from kenlet.runtime.server.web.listening import open_listener, serve_app
from kenlet.runtime.service.camera import Camera
from kenlet.runtime.service.config import ServiceConfig
from kenlet.runtime.service.events import Event, EventQueue
from kenlet.runtime.service.mqtt import MqttPublisher
from kenlet.runtime.service.status import create_status_app
from kenlet.runtime.service.webhook import Webhook

_POLL_SECONDS = 0.1


def run_service(config: ServiceConfig, on_event: Callable[[Event], object] | None) -> None:
    """Run `config` as `kenlet.runtime.service.run` describes, and pass each event to `on_event`."""
    cameras = _create_cameras(config)
    models = list(dict.fromkeys(camera.model for camera in cameras))
    with suppress(KeyboardInterrupt), ExitStack() as exit_stack:
        exit_stack.enter_context(_interrupt_on_sigterm())
        listener = config.server and exit_stack.enter_context(open_listener(config.server))
        queues = _connect_receivers(config, cameras, on_event, exit_stack)
        exit_stack.callback(_close_queues, queues)
        exit_stack.enter_context(watch_models(models))
        threads = [threading.Thread(target=camera.run, name=camera.name, daemon=True) for camera in cameras]
        for camera, thread in zip(cameras, threads, strict=True):
            exit_stack.callback(camera.stop)
            thread.start()

        def is_finished() -> bool:
            has_work = config.server or any(thread.is_alive() for thread in threads)
            return not has_work or any(queue.error for queue in queues)

        if config.server and listener:
            app = create_status_app(cameras, models, queues, config.server)
            serve_app(app, listener, "The status page is", is_finished)
        else:
            while not is_finished():
                time.sleep(_POLL_SECONDS)
    if failed_names := [camera.name for camera in cameras if camera.has_failed]:
        raise KenletError(f"these cameras stopped with an error: {format_truncated_list(failed_names)}")


def _create_cameras(config: ServiceConfig) -> list[Camera]:
    """Load each model directory once, and give the models unique names for the HTTP API."""
    models: dict[Path, ReloadableModel] = {}
    for name, camera in config.cameras.items():
        if (directory := Path(camera.model)) in models:
            continue
        try:
            model = ReloadableModel(directory, config.device, config.threads)
        except KenletError as error:
            raise type(error)(f"cameras.{name}.model: {error}") from None
        if any(other.name == model.name for other in models.values()):
            model.name = f"{name}-{model.name}"
        models[directory] = model
    return [Camera(name, camera, models[Path(camera.model)]) for name, camera in config.cameras.items()]


def _connect_receivers(
    config: ServiceConfig, cameras: list[Camera], on_event: Callable[[Event], object] | None, exit_stack: ExitStack
) -> list[EventQueue]:
    """Give each receiver a queue, and subscribe it to its cameras. `exit_stack` closes the connections."""
    queues: list[EventQueue] = []

    def add_queue(name: str, send_event: Callable[[Event], object], sources: Iterable[Camera]) -> None:
        queues.append(queue := EventQueue(name, send_event, config.event_queue))
        for camera in sources:
            camera.event_handlers.append(queue.put)

    if on_event:
        add_queue("output", on_event, cameras)
    if config.webhook:
        add_queue("webhook", Webhook(config.webhook).send_event, cameras)
    if config.mqtt:
        for camera in cameras:
            publisher = MqttPublisher(config.mqtt, camera.name, camera.config.region_names)
            exit_stack.enter_context(closing(publisher))
            camera.event_handlers.append(publisher.update_state)
            camera.availability_handlers.append(publisher.update_availability)
            add_queue(f"mqtt {camera.name}", publisher.send_event, [camera])
    return queues


def _close_queues(queues: list[EventQueue]) -> None:
    """Flush concurrently, so that the timeouts of unavailable receivers overlap. Raise any receiver's error."""
    with ThreadPoolExecutor(len(queues) or 1) as pool:
        list(pool.map(EventQueue.close, queues))
    if error := next((queue.error for queue in queues if queue.error), None):
        raise error


@contextmanager
def _interrupt_on_sigterm() -> Iterator[None]:
    """Make SIGTERM raise KeyboardInterrupt, as SIGINT does. Only the main thread can handle signals."""
    with ExitStack() as exit_stack:
        if threading.current_thread() is threading.main_thread():
            previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
            exit_stack.callback(signal.signal, signal.SIGTERM, previous_handler)
        yield
