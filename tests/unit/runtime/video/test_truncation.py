import io
from types import SimpleNamespace

import av
import numpy as np
import pytest

from kenlet.core.errors import UnreadableImage
from kenlet.runtime.video.containers import VideoSource, open_video
from kenlet.runtime.video.decoding import decode_frames

FRAME_COUNT = 30
CODECS = {
    "matroska": ("libx264", "aac"),
    "webm": ("libvpx", "libopus"),
    "avi": ("mpeg4", "pcm_s16le"),
    "flv": ("libx264", "aac"),
    "mp4": ("libx264", "aac"),
}


def encode_video(target, format, rate=25, first_pts=0, audio_seconds=0, audio_codec=None):
    """Write `FRAME_COUNT` frames of noise, interleaved with `audio_seconds` of silence."""
    rng = np.random.default_rng(0)
    with av.open(target, "w", format, options={"movflags": "faststart"} if format == "mp4" else {}) as container:
        video = container.add_stream(CODECS[format][0], rate, width=64, height=64)
        if audio_seconds:
            audio = container.add_stream(audio_codec or CODECS[format][1], 8000, layout="mono")
            samples = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * audio_seconds), np.float32), "fltp", "mono")
            samples.sample_rate, samples.pts = 8000, 0
            container.mux([*audio.encode(samples), *audio.encode()])
        for index in range(FRAME_COUNT):
            frame = av.VideoFrame.from_ndarray(rng.integers(0, 256, (64, 64, 3), np.uint8))
            frame.pts = first_pts + index
            container.mux(video.encode(frame))
        container.mux(video.encode())


def decode_file(path):
    return decode_frames(source := VideoSource(path), open_video(source), live=False)


@pytest.mark.parametrize("format", CODECS)
@pytest.mark.parametrize("options", [{}, {"first_pts": 100}, {"audio_seconds": 3}, {"rate": 1}], ids=str)
def test_only_the_truncated_file_raises_and_only_after_its_frames(tmp_path, format, options):
    encode_video(path := tmp_path / "video", format, **options)
    assert len(list(decode_file(path))) == FRAME_COUNT
    with av.open(path) as container:
        middle = [packet.pos for packet in container.demux(video=0)][FRAME_COUNT // 2]
    path.write_bytes(path.read_bytes()[: middle + 20])
    frames = []
    with pytest.raises(UnreadableImage, match=r"truncated: it ends at \d+\.\d s, but its header declares"):
        frames.extend(decode_file(path))
    assert FRAME_COUNT // 3 < len(frames) < FRAME_COUNT


@pytest.mark.parametrize(
    ("format", "audio_codec"), [("matroska", "pcm_s16le"), ("webm", None), ("avi", None), ("flv", None)]
)
def test_file_written_to_a_pipe_declares_no_duration(tmp_path, format, audio_codec):
    buffer = io.BytesIO()
    encode_video(SimpleNamespace(write=buffer.write), format, audio_seconds=1, audio_codec=audio_codec)
    (path := tmp_path / "video").write_bytes(buffer.getvalue())
    assert len(list(decode_file(path))) == FRAME_COUNT


def test_mp4_trimmed_by_an_edit_list_is_complete(tmp_path):
    encode_video(path := tmp_path / "video", "mp4", first_pts=-15)
    assert len(list(decode_file(path))) == FRAME_COUNT - 15
