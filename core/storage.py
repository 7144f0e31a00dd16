"""Atomic replacement of files and directories."""

import ctypes
import errno
import itertools
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs
from filelock import FileLock, Timeout

from kenlet.core.errors import KenletError

_RETRY_DELAYS = (0.05, 0.2, 0.75, 2)  # seconds
_AT_FDCWD = -100  # Linux
_RENAME_EXCHANGE = 2  # Linux; RENAME_SWAP on macOS has the same value
_EXCHANGE_UNSUPPORTED_ERRORS = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EXDEV)


def get_cache_directory() -> Path:
    """Create and return $KENLET_CACHE, or by default the user's cache directory."""
    directory = Path(os.environ.get("KENLET_CACHE") or platformdirs.user_cache_dir("kenlet"))
    directory.mkdir(parents=True, exist_ok=True)
    return directory


@contextmanager
def stage_file(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file that atomically replaces `path`, keeping its mode, when the block succeeds."""
    path = _resolve_destination(path)
    if path.exists() and not path.is_file():
        raise KenletError(f"{path} exists and is not a file: choose another name")
    staging = _get_sibling(path, f"{os.getpid()}.partial")
    try:
        with staging.open("wb") as file:
            with suppress(OSError):  # `path` may not exist, or the file system may have no modes
                shutil.copymode(path, staging)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _rename_with_retries(staging, path)
    finally:
        staging.unlink(missing_ok=True)


@contextmanager
def stage_directory(
    path: Path, validate: Callable[[], None] = lambda: None, *, keep_previous: bool = False
) -> Iterator[Path]:
    """Yield an empty directory that replaces `path`, keeping its permissions, when the block succeeds.

    Args:
        path: The destination.
        validate: Raises KenletError if `path` must not be replaced. It runs before the block and again after it.
        keep_previous: Keep the replaced directory, unless it is empty, at `get_previous_directory(path)`.

    Raises:
        KenletError: `path` cannot be replaced. If the block has run, the message names the directory with its files.
    """
    path = _resolve_destination(path)
    staging, previous = _get_sibling(path, "partial"), get_previous_directory(path)
    with _lock_directory(path):
        validate()
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            _copy_permissions(path, staging)
            yield staging
        except BaseException:
            shutil.rmtree(staging, ignore_errors=True)
            raise
        try:
            validate()
            _sync_files(staging)
            _remove_directory(previous, _get_sibling(path, "deleted"))
            if path.exists():
                # The exchange is the commit point: it installs the new version and keeps the old one in one step.
                _rename_with_retries(staging, previous)
                staging = previous
                _exchange_with_previous(path)
            else:
                _rename_with_retries(staging, path)
        except (KenletError, OSError) as error:
            raise KenletError(
                f"{error}. Nothing is lost: the result is in {_preserve_result(staging, path)}"
            ) from error
        if previous.exists() and not (keep_previous and any(previous.iterdir())):
            shutil.rmtree(previous, ignore_errors=True)


def get_previous_directory(path: Path) -> Path:
    """Return the hidden sibling of the directory `path` that holds its previous version."""
    return _get_sibling(Path(os.path.realpath(path)), "previous")


def restore_previous_directory(path: Path) -> None:
    """Exchange the directory `path` with its previous version."""
    path = _resolve_destination(path)
    with _lock_directory(path):
        _exchange_with_previous(path)


def recover_directory(path: Path) -> None:
    """Restore `path` if a process was killed while replacing it on a file system without atomic exchange."""
    path = Path(os.path.realpath(path))
    with suppress(KenletError, OSError):  # if it is locked, its writer completes the replacement
        if _get_sibling(path, "replaced").exists():
            with lock_path(path):
                _finish_exchange(path)


@contextmanager
def lock_path(path: Path) -> Iterator[None]:
    """Hold an exclusive lock on the file or directory `path`. Raise KenletError if another process has it."""
    lock = FileLock(_get_sibling(path, "lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise KenletError(f"another run is writing {path}: wait for it to end, or choose another output path") from None
    except OSError as error:
        raise KenletError(
            f"cannot write in {path.parent} ({error.strerror}), where {path.name} is staged: choose another path"
        ) from error
    try:
        yield
    finally:
        with suppress(OSError):  # Windows cannot delete a locked file
            Path(lock.lock_file).unlink()
        lock.release()


def _get_sibling(path: Path, suffix: str) -> Path:
    return path.parent / f".{path.name}.{suffix}"


def _resolve_destination(path: Path) -> Path:
    try:
        with suppress(FileNotFoundError):
            path.stat()
    except OSError as error:  # such as a symlink loop, or a parent that is a file
        raise KenletError(f"cannot write to {path} ({error.strerror}): choose another path") from error
    return path.resolve()


def _validate_replaceable(path: Path) -> None:
    if os.path.ismount(path):
        raise KenletError(f"{path} is a mount point, which cannot be replaced atomically: choose a directory inside it")
    if path.is_dir() and path.samefile(os.curdir):  # the user's shell would stay in the replaced directory
        raise KenletError(
            f"{path} is the working directory, which cannot be replaced: run the command in {path.parent}"
        )
    if path.is_dir() and not os.access(path, os.R_OK | os.W_OK):
        raise KenletError(f"{path} is write-protected: choose another directory, or change its permissions")


@contextmanager
def _lock_directory(path: Path) -> Iterator[None]:
    """Exclude other writers of `path`, and clean up after one that was killed."""
    _validate_replaceable(path)
    with lock_path(path):
        _finish_exchange(path)
        yield


def _copy_permissions(source: Path, destination: Path) -> None:
    """Copy the mode, ACLs, group and owner, as far as `source` exists and the file system and privileges allow."""
    with suppress(OSError):
        shutil.copystat(source, destination)
        if sys.platform != "win32":
            os.chown(destination, -1, source.stat().st_gid)
            os.chown(destination, source.stat().st_uid, -1)


def _sync_files(directory: Path) -> None:
    for path in filter(Path.is_file, directory.rglob("*")):
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def _remove_directory(path: Path, temporary_path: Path) -> None:
    """Rename `path` before deleting it, so that an interruption leaves no partial directory under its name."""
    shutil.rmtree(temporary_path, ignore_errors=True)
    if path.exists():
        _rename_with_retries(path, temporary_path)
        shutil.rmtree(temporary_path, ignore_errors=True)


def _exchange_with_previous(path: Path) -> None:
    previous = get_previous_directory(path)
    if _exchange_atomically(path, previous):
        return
    try:
        _rename_with_retries(path, _get_sibling(path, "replaced"))
        _rename_with_retries(previous, path)
    finally:
        _finish_exchange(path)


def _exchange_atomically(first: Path, second: Path) -> bool:
    """Exchange two paths with one system call. Return False where that is unsupported, as on Windows and NFS."""
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None, use_errno=True)
    if hasattr(libc, "renameat2"):
        status = libc.renameat2(_AT_FDCWD, bytes(first), _AT_FDCWD, bytes(second), _RENAME_EXCHANGE)
    elif hasattr(libc, "renamex_np"):
        status = libc.renamex_np(bytes(first), bytes(second), _RENAME_EXCHANGE)
    else:
        return False
    if status != 0 and (code := ctypes.get_errno()) not in _EXCHANGE_UNSUPPORTED_ERRORS:
        raise OSError(code, os.strerror(code), str(first))
    return status == 0


def _finish_exchange(path: Path) -> None:
    """Undo a non-atomic exchange that stopped after its first rename, or complete one that did its second."""
    replaced, previous = _get_sibling(path, "replaced"), get_previous_directory(path)
    if not replaced.exists():
        return
    if not path.exists():
        shutil.move(replaced, path)  # unlike a rename, this copies if the directory is in use
    else:
        shutil.rmtree(previous, ignore_errors=True)
        shutil.move(replaced, previous)


def _rename_with_retries(source: Path, destination: Path) -> None:
    """On Windows, virus scanners and indexers briefly hold new files open."""
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            source.replace(destination)
            return
        time.sleep(delay)
    source.replace(destination)


def _preserve_result(staging: Path, path: Path) -> Path:
    """Move `staging` to the first unused name `path`-N, which no later run deletes."""
    candidates = (path.with_name(f"{path.name}-{number}") for number in itertools.count(2))
    destination = next(candidate for candidate in candidates if not os.path.lexists(candidate))
    with suppress(OSError):
        return Path(shutil.move(staging, destination))
    return staging
