from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

from helpers.videos import write_video
from kenlet.runtime.video.containers import VideoSource, open_video
from kenlet.runtime.video.decoding import decode_frames


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuv444p", "yuv420p10le"])
@pytest.mark.parametrize(
    ("quarter_turns", "is_mirrored", "ratio"),
    [(0, False, 1), (1, False, 1), (2, False, 2), (3, False, 0.5), (0, True, 1), (1, True, 2)],
)
def test_sample_regions_matches_the_displayed_frame(tmp_path, pixel_format, quarter_turns, is_mirrored, ratio):
    def configure_stream(stream):
        stream.codec_context.pix_fmt, stream.codec_context.sample_aspect_ratio = pixel_format, Fraction(ratio)
        stream.set_display_rotation(90 * quarter_turns, hflip=is_mirrored)

    blocks = np.random.default_rng(0).integers(40, 220, (4, 5, 3), dtype=np.uint8)
    stored = np.asarray(Image.fromarray(blocks).resize((150, 120)))
    source = VideoSource(write_video(tmp_path / "a.mp4", [stored], prepare=configure_stream))
    (frame,) = decode_frames(source, open_video(source), live=False)
    displayed = Image.fromarray(frame.converter.convert_frame(frame.image)).convert("YCbCr")
    boxes = [None, (10, 20, 90, 70)]
    for box, samples in zip(boxes, frame.converter.sample_regions(frame.image, boxes, 16), strict=True):
        full_range = np.asarray(displayed.resize((16, 16), Image.Resampling.NEAREST, box), float).transpose(2, 0, 1)
        expected = np.concatenate([16 + full_range[:1] * 219 / 255, 128 + (full_range[1:] - 128) * 224 / 255])
        assert samples.shape == (3, 16, 16) and samples.dtype == np.uint8
        assert np.abs(samples - expected).mean() < 2
