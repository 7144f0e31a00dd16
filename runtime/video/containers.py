"""Opens a file, a camera device or a URL with FFmpeg."""

from contextlib import suppress
from dataclasses import dataclass

import av
from av.container import InputContainer

from kenlet.core.data.directories import StrPath
from kenlet.core.errors import UnreadableImage, UsageError
from kenlet.runtime.video.addresses import is_camera_device, is_url, quote_credentials, redact_credentials
from kenlet.runtime.video.tls import get_tls_options, is_tls_url, raise_tls_error

TIMEOUT_SECONDS = 15


@dataclass(frozen=True, repr=False)  # `location` may contain credentials
class VideoSource:
    """A video input, and the options to open it with.

    Attributes:
        location: A file, a V4L2 device or a URL.
        ca_file: For a TLS URL, the PEM file that replaces the system's root certificates.
        resolution: For a V4L2 device, the (width, height) to request. The driver selects its nearest mode.

    Raises:
        UsageError: `resolution` is not two positive integers, or `location` is not a V4L2 device.
    """

    location: StrPath
    ca_file: StrPath | None = None
    resolution: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if self.resolution is None:
            return
        if len(self.resolution) != 2 or not all(isinstance(side, int) and side > 0 for side in self.resolution):
            raise UsageError(f"resolution must be a positive width and height, not {self.resolution!r}")
        if not is_camera_device(self.location):
            raise UsageError(f"resolution applies only to a /dev/videoN camera, not to {self.name}: remove it")

    @property
    def name(self) -> str:
        """`location` without credentials, for printing."""
        return redact_credentials(self.location)


def open_video(source: VideoSource) -> InputContainer:
    """Open `source` as a container that has a decodable video stream.

    Raises:
        UnreadableImage: `source` cannot be opened, or has no video stream.
    """
    location, ca_file, input_format = source.location, source.ca_file, None
    if is_url(location):
        url = quote_credentials(str(location))
        # Packet loss over UDP corrupts frames. Audio packets would reset the timeout of a stalled video stream.
        options = {"rtsp_flags": "prefer_tcp", "allowed_media_types": "video"} if url.startswith("rtsp") else {}
    elif is_camera_device(location):
        url, input_format = str(location), "v4l2"
        options = {"video_size": "x".join(map(str, source.resolution))} if source.resolution else {}
    else:  # A local file may be a playlist, which must not cause network access.
        url, options = f"file:{location}", {"protocol_whitelist": "file"}
    if is_tls_url(url):
        options |= get_tls_options(url, ca_file, TIMEOUT_SECONDS)
    try:
        container = av.open(url, "r", input_format, container_options=options, timeout=TIMEOUT_SECONDS)
    except av.FFmpegError as error:
        if is_tls_url(url):
            raise_tls_error(error, url, ca_file, TIMEOUT_SECONDS)
        raise convert_ffmpeg_error(error) from None  # the original message contains the credentials
    if not container.streams.video or not get_video_stream(container).codec_context:
        container.close()
        raise UnreadableImage("the container has no video stream that FFmpeg can decode")
    return container


def get_video_stream(container: InputContainer) -> av.VideoStream:
    """Return the main video stream of `container`, and not its cover art."""
    best_stream = container.streams.best("video")
    return best_stream if isinstance(best_stream, av.VideoStream) else container.streams.video[0]


def is_video_container(path: StrPath) -> bool:
    """Return whether FFmpeg opens `path` as a video. It also opens still images and text, which are excluded."""
    with suppress(UnreadableImage), open_video(VideoSource(path)) as container:
        return not container.format.name.endswith(("_pipe", "image2", "tty"))
    return False


def is_live(source: VideoSource, container: InputContainer) -> bool:
    """Return whether `source`, opened as `container`, is a camera device or a URL without a length."""
    is_playlist = container.format.name in ("hls", "dash", "sdp")  # its `size` is the playlist's, not the video's
    has_length = container.duration or ((container.size or 0) > 0 and not is_playlist)
    return is_camera_device(source.location) or (is_url(source.location) and not has_length)


def convert_ffmpeg_error(error: av.FFmpegError) -> UnreadableImage:
    """Return an error with the cause of `error`, and without its URL."""
    cause = f"no data received for {TIMEOUT_SECONDS} s" if isinstance(error, av.error.ExitError) else error.strerror
    return UnreadableImage(f"cannot read the video: {cause}")
