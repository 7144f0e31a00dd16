"""Embeds an image in a page or a JSON response."""

import base64
import io

from PIL import Image


def encode_data_url(image: Image.Image) -> str:
    """Return `image` as a JPEG data URL."""
    image.save(jpeg := io.BytesIO(), "JPEG", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
