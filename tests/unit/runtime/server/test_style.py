import re
from importlib.resources import files

import numpy as np
import pytest

STYLE = files("kenlet.runtime.server.web").joinpath("style.css").read_text("utf-8")
LIGHT, DARK = STYLE.split("prefers-color-scheme: dark")


def luminance(colour):
    """Relative luminance, as WCAG 2 defines it."""
    values = np.array(list(bytes.fromhex(colour))) / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])
def test_every_text_colour_is_readable_on_every_background(scheme):
    colours = dict(re.findall(r"--(\w+): #(\w{6});", scheme))
    for text in colours.keys() - {"page", "surface", "line"}:
        for background in ("page", "surface"):
            darker, lighter = sorted(luminance(colours[name]) for name in (text, background))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (text, background)
    assert len(colours) == 9


def test_the_stylesheet_loads_nothing():
    assert not re.search(r"url\(|@import", STYLE)
