"""Extracts zip archives into the cache directory, within limits."""

import hashlib
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from filelock import FileLock

from kenlet.core.errors import KenletError
from kenlet.core.progress import logger, track_progress
from kenlet.core.storage import get_cache_directory

MAX_ENTRY_COUNT = 1_000_000
MAX_EXTRACTED_BYTES = 100_000_000_000
MAX_COMPRESSION_RATIO = 200
_RATIO_EXEMPT_BYTES = 100_000_000  # a small archive of synthetic images may compress arbitrarily well
_UTF8_NAME_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1


def extract_archive(path: Path) -> Path:
    """Extract the zip archive at `path`, unless the cache already has its content, and return the directory.

    Raises:
        KenletError: The archive is damaged, is encrypted, exceeds a limit, or has an entry outside its root.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            _validate_members(path, members)
            targets = {member: _parse_member_path(path, member) for member in members}
            checksums = [(member.filename, member.CRC, member.file_size) for member in members]
            byte_count = sum(member.file_size for member in members)
            key = hashlib.sha256(ascii(checksums).encode()).hexdigest()
            return extract_once(path, key, byte_count, lambda directory: _write_members(archive, targets, directory))
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeDecodeError) as error:
        raise KenletError(f"{path} is damaged or is not a zip archive ({error}): download it again") from error
    except NotImplementedError as error:
        raise KenletError(f"{path} cannot be read ({error}): extract it, and give the directory") from error
    except (FileExistsError, NotADirectoryError) as error:
        raise KenletError(f"{path} has two entries named {Path(error.filename).name!r}: remove one") from error


def extract_once(source: Path, key: str, byte_count: int, write_files: Callable[[Path], None]) -> Path:
    """Return the cache directory of a container file's content, and fill it atomically if it does not exist.

    The directory outlives the command, because a trained model and a review's table store paths into it.

    Args:
        source: The container file, for messages.
        key: A hexadecimal digest of its content.
        byte_count: The disk space that the content needs.
        write_files: Writes the content into the empty directory that it receives.
    """
    (parent := get_cache_directory() / "datasets").mkdir(mode=0o700, exist_ok=True)
    directory = parent / key[:16]
    staging_directory = directory.with_suffix(".partial")
    with FileLock(directory.with_suffix(".lock")):
        if not directory.exists():
            shutil.rmtree(staging_directory, ignore_errors=True)
            if byte_count > (free_bytes := shutil.disk_usage(parent).free):
                raise KenletError(
                    f"{source} needs {byte_count:,} bytes, and {parent} has {free_bytes:,} free: "
                    "free some space, or set KENLET_CACHE to a directory on another disk"
                )
            staging_directory.mkdir()
            try:
                write_files(staging_directory)
                staging_directory.rename(directory)
            finally:
                shutil.rmtree(staging_directory, ignore_errors=True)
    logger.info("%s is extracted in %s", source, directory)
    return directory


def _validate_members(path: Path, members: list[zipfile.ZipInfo]) -> None:
    """The declared sizes are binding: `zipfile` never returns more bytes than an entry declares."""
    byte_count = sum(member.file_size for member in members)
    if len(members) > MAX_ENTRY_COUNT:
        cause = f"has {len(members):,} entries, and the limit is {MAX_ENTRY_COUNT:,}"
    elif byte_count > MAX_EXTRACTED_BYTES:
        cause = f"expands to {byte_count:,} bytes, and the limit is {MAX_EXTRACTED_BYTES:,}"
    elif byte_count > max(_RATIO_EXEMPT_BYTES, MAX_COMPRESSION_RATIO * path.stat().st_size):
        cause = f"expands to {byte_count:,} bytes, and the limit is {MAX_COMPRESSION_RATIO} times its size"
    elif any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        cause = "is encrypted"
    else:
        return
    raise KenletError(f"{path} {cause}: extract it yourself, and give the directory")


def _parse_member_path(path: Path, member: zipfile.ZipInfo) -> Path:
    from bs4.dammit import UnicodeDammit

    name = member.filename
    if not member.flag_bits & _UTF8_NAME_FLAG and name == member.orig_filename and not name.isascii():
        # macOS writes UTF-8 without setting the flag.
        name = UnicodeDammit(name.encode("cp437"), user_encodings=["utf-8", "cp437"]).unicode_markup or name
    relative_path = PureWindowsPath(name)  # which splits at both kinds of slash, and recognizes drives
    if relative_path.anchor or any(not part.strip(". ") or Path(part).anchor for part in relative_path.parts):
        raise KenletError(f"{path} has the entry {name!r}, which is outside its root: create the archive again")
    return Path(*relative_path.parts)


def _write_members(archive: zipfile.ZipFile, targets: dict[zipfile.ZipInfo, Path], directory: Path) -> None:
    """Write only regular files and directories, so that no symbolic link can redirect a later entry."""
    for member, target in track_progress(targets.items(), "Extracting the archive", len(targets)):
        if member.filename.endswith(("/", "\\")):
            (directory / target).mkdir(parents=True, exist_ok=True)
            continue
        (directory / target).parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as content, (directory / target).open("xb") as file:
            shutil.copyfileobj(content, file)
