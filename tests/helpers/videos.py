"""Small videos for tests."""

import av
import numpy as np
from PIL import Image

from helpers.released import RELEASED

MODEL = RELEASED / "openvino"
DISC, SQUARE, LINE = NAMES = ["red disc", "blue square", "grüne Linie"]


def get_image_path(name):
    return RELEASED / "photos" / (f"{name}/0.jpg" if name else "blank.png")


def read_frame(name, size=(96, 96)):
    """Return an image that `MODEL` predicts as the class `name`, or rejects if `name` is None."""
    return np.asarray(Image.open(get_image_path(name)).convert("RGB").resize(size))


def write_video(target, frames, format=None, codec="libx264", options=None, prepare=lambda stream: None):
    """Encode `frames`, each an RGB array or a `read_frame` name, at 10 fps. `prepare` configures the stream."""
    with av.open(target, "w", format, options=options) as container:
        stream = container.add_stream(codec, 10, {"crf": "12", "tune": "psnr"} if codec == "libx264" else {})
        stream.codec_context.gop_size = 10
        stream.codec_context.bit_rate = 0 if codec == "libx264" else 2_000_000
        stream.codec_context.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        prepare(stream)
        for index, frame in enumerate(frames):
            pixels = np.ascontiguousarray(frame if isinstance(frame, np.ndarray) else read_frame(frame))
            if index == 0:
                stream.codec_context.height, stream.codec_context.width = pixels.shape[:2]
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
        container.mux(stream.encode())
    return target
