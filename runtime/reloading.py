"""Reloads a model when its directory changes or the process receives SIGHUP."""

import os
import signal
import sys
import threading
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

from kenlet.core.data.directories import StrPath
from kenlet.core.progress import logger
from kenlet.runtime.classifier import Classifier

POLL_SECONDS = 1.0

_Signature = frozenset[tuple[str, int, int, int]]  # the name, inode, size and modification time of each file


class ReloadableModel:
    """The latest version of a model directory that could be loaded.

    Args:
        directory: The model directory. A symbolic link is resolved again on each reload.
        device: As in `Classifier.load`.
        threads: As in `Classifier.load`.

    Attributes:
        classifier: Is replaced by a reload. Read it once for each request or frame.
        name: The directory's name at the start.
        reload_error: Why the directory's current content is not being served, or None if it is.
    """

    def __init__(self, directory: StrPath, device: str | None = None, threads: int | None = None) -> None:
        self.directory, self._device, self._threads = Path(directory), device, threads
        self.name = os.fsencode(self.directory.resolve().name).decode(errors="replace")  # JSON must be UTF-8
        self.reload_error: str | None = None
        self._signature = self._read_signature()
        self.classifier = self._load_classifier()

    def reload(self, force: bool = False) -> None:
        """Load the directory if it has changed, or if `force` is set. On failure, keep the current classifier."""
        signature = self._read_signature()
        if signature == self._signature and not force:
            return
        self._signature = signature
        try:
            classifier = self._load_classifier()
        except Exception as error:  # each engine raises its own types, and none may stop the service
            self.reload_error = str(error)
            model_id = self.classifier.manifest.model_id
            logger.error("Cannot reload %s, so model %s is still serving: %s", self.directory, model_id, error)
            return
        if self._read_signature() == signature:  # otherwise it may mix two versions, and the next poll loads again
            self.classifier, self.reload_error = classifier, None
            logger.info("Reloaded %s: model %s", self.directory, classifier.manifest.model_id)

    def _load_classifier(self) -> Classifier:
        # OpenVINO installs an alternate signal stack on the loading thread, and frees it with the model. If another
        # thread frees the model, the next signal on the loading thread is a segmentation fault. So that thread ends.
        with ThreadPoolExecutor(1) as executor:
            classifier = executor.submit(Classifier.load, self.directory, self._device, self._threads).result()
        shape = classifier.manifest.preprocessing.shape
        classifier.engine.run(np.zeros((1, *shape, 3), np.uint8))  # an engine's first inference is slow
        return classifier

    def _read_signature(self) -> _Signature:
        with suppress(OSError):
            stats = {path.name: path.stat() for path in self.directory.iterdir()}
            return frozenset((name, stat.st_ino, stat.st_size, stat.st_mtime_ns) for name, stat in stats.items())
        return frozenset()


@contextmanager
def watch_models(models: Collection[ReloadableModel]) -> Iterator[None]:
    """Reload `models` on a background thread for the duration of the context.

    SIGHUP forces a reload, if this is the main thread and the platform has that signal.
    """
    stop_event, hangup_event = threading.Event(), threading.Event()

    def poll_models() -> None:
        while not stop_event.wait(POLL_SECONDS):
            if force := hangup_event.is_set():
                hangup_event.clear()
            for model in models:
                model.reload(force)

    with ExitStack() as exit_stack:
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            previous_handler = signal.signal(signal.SIGHUP, lambda *_: hangup_event.set())
            exit_stack.callback(signal.signal, signal.SIGHUP, previous_handler)
        (thread := threading.Thread(target=poll_models, name="model watcher")).start()
        exit_stack.callback(thread.join)
        exit_stack.callback(stop_event.set)
        yield
