"""Converts high dynamic range (HDR) and wide-gamut video, as phones record it, to sRGB.

The transfer functions follow ITU-R BT.2100, and reference white follows ITU-R BT.2408.
`transfer` and `primaries` are the code points of ITU-T H.273.
"""

import numpy as np

from kenlet.core.images import Pixels

_PQ, _HLG = 16, 18
_BT2020, _DISPLAY_P3 = 9, 12
_WHITE_NITS = 203
_KNEE = 0.85  # tone mapping compresses higher values, which preserves the hue and some detail of highlights
_BT2020_LUMINANCE = np.array([0.2627, 0.6780, 0.0593], np.float32)
_TO_SRGB_PRIMARIES = {
    _BT2020: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    _DISPLAY_P3: [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]],
}


def needs_conversion(transfer: int, primaries: int) -> bool:
    """Return whether video with this `transfer` function and these `primaries` is HDR or wide-gamut."""
    return transfer in (_PQ, _HLG) or primaries in _TO_SRGB_PRIMARIES


def to_srgb(rgb: np.ndarray, transfer: int, primaries: int) -> Pixels:
    """Convert `rgb`, 16-bit and encoded with `transfer` and `primaries`, to 8-bit sRGB."""
    signal = rgb / np.float32(65535)
    linear = {_PQ: _linearize_pq, _HLG: _linearize_hlg}.get(transfer, _linearize_srgb)(signal)
    if primaries in _TO_SRGB_PRIMARIES:
        linear = linear @ np.array(_TO_SRGB_PRIMARIES[primaries], np.float32).T
    if transfer in (_PQ, _HLG):
        linear = _apply_tone_curve(linear)
    linear = linear.clip(0, 1)
    encoded = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.rint(255 * encoded).astype(np.uint8)


def _linearize_srgb(signal: np.ndarray) -> np.ndarray:
    """Apply the sRGB EOTF (IEC 61966-2-1)."""
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _linearize_pq(signal: np.ndarray) -> np.ndarray:
    """Apply the PQ EOTF (ITU-R BT.2100, table 4), relative to reference white."""
    m1, m2, c1, c2, c3 = 2610 / 16384, 2523 / 32, 107 / 128, 2413 / 128, 2392 / 128
    power = signal ** (1 / m2)
    return 10_000 / _WHITE_NITS * (np.maximum(power - c1, 0) / (c2 - c3 * power)) ** (1 / m1)


def _linearize_hlg(signal: np.ndarray) -> np.ndarray:
    """Apply the HLG EOTF (ITU-R BT.2100, table 5) of a 1,000-nit display, whose system gamma is 1.2."""
    a, b, c = 0.17883277, 0.28466892, 0.55991073
    scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - c) / a) + b) / 12)
    return 1000 / _WHITE_NITS * scene * (scene @ _BT2020_LUMINANCE)[..., None] ** 0.2


def _apply_tone_curve(linear: np.ndarray) -> np.ndarray:
    """Tone-map `linear`: the identity up to `_KNEE`, then a hyperbola with a continuous slope and the asymptote 1."""
    peak = np.maximum(linear.max(-1, keepdims=True), _KNEE)
    excess, headroom = peak - _KNEE, 1 - _KNEE
    return linear * ((_KNEE + headroom * excess / (excess + headroom)) / peak)
