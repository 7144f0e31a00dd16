from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kenlet.runtime.video.addresses import redact_credentials


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("rtsp://admin:p@ss@camera.invalid:554/live?key=1", "rtsp://camera.invalid:554/live"),
        ("rtsp://me:pw@[::1]:554/Streaming/Channels/101", "rtsp://[::1]:554/Streaming/Channels/101"),
        ("http://camera.invalid/door.mp4?signature=1", "http://camera.invalid/door.mp4"),
        ("rtsps://camera.invalid:7441/a8Kq2LmZ", "rtsps://camera.invalid:7441/***"),
        ("rtsp://me:123/456@camera.invalid/live", "rtsp://***"),
        ("rtsp:/me:pw@camera.invalid/live", "***"),
        ("photos/icon@2x.png", "photos/icon@2x.png"),
    ],
)
def test_url_is_printed_without_credentials(url, expected):
    assert redact_credentials(url) == expected


@given(st.lists(st.sampled_from([*"/?#@[]:%&=;. ", "Q", "Q7", "7"]), min_size=1, max_size=6).map("".join))
def test_credentials_are_redacted_in_any_position(password):
    for url in [
        f"rtsp://QQ:{password}@camera.invalid/live",
        f"rtsp://camera.invalid/user=QQ&password={quote(password)}",
        f"rtsp://camera.invalid/user=QQ_password={password}_channel=1.sdp",
        f"rtsp://camera.invalid/QQ/{password}/live",
        f"http://camera.invalid/video?user=QQ&pwd={password}",
    ]:
        assert not {"Q", "7"} & set(redact_credentials(url)), url
