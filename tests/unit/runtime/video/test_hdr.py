import numpy as np
import pytest

from kenlet.runtime.video import hdr


def test_wide_gamut_colors_are_converted_to_srgb():
    srgb_red_in_bt2020 = np.array([[[0.6274, 0.0691, 0.0164]]])  # linear, from ITU-R BT.2087
    signal = np.rint(65535 * (1.055 * srgb_red_in_bt2020 ** (1 / 2.4) - 0.055)).astype(np.uint16)
    assert hdr.to_srgb(signal, transfer=1, primaries=9)[0, 0] == pytest.approx([255, 0, 0], abs=1)
