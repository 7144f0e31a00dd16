from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kenlet.core.errors import UsageError
from kenlet.runtime.heatmaps.files import assign_overlay_paths, write_overlay

IMAGE = Image.new("RGB", (4, 4))


def test_repeated_stem_gets_a_suffix_that_no_other_input_has(tmp_path):
    paths = assign_overlay_paths(["a/x.jpg", "b/x.jpg", "a/X.png", "a/x-2.jpg", "a/x.jpg", "a/v1.2.jpg"], tmp_path)
    assert [path.name for path in paths.values()] == ["x.png", "x-3.png", "X-4.png", "x-2.png", "v1.2.png"]


@given(st.lists(st.sampled_from(["x", "X", "x-2", "x-2-2", "x-3", "\xe4", "a\u0308"]), max_size=12))
def test_overlay_names_are_distinct_on_a_case_insensitive_file_system(stems):
    paths = assign_overlay_paths([f"{index}/{stem}.jpg" for index, stem in enumerate(stems)], Path("absent"))
    assert len({path.name.lower().replace("a\u0308", "\xe4") for path in paths.values()}) == len(stems)


def test_only_an_earlier_overlay_that_is_not_an_input_is_replaced(tmp_path):
    write_overlay(IMAGE, tmp_path / "x.png")
    assert assign_overlay_paths(["x.jpg"], tmp_path) == {"x.jpg": tmp_path / "x.png"}
    (tmp_path / "link.png").symlink_to(tmp_path / "x.png")
    with pytest.raises(UsageError, match=r"x\.png, which is an input"):
        assign_overlay_paths(["x.jpg", str(tmp_path / "link.png")], tmp_path)
    IMAGE.save(tmp_path / "x.png")
    with pytest.raises(UsageError, match="not an overlay"):
        assign_overlay_paths(["x.jpg"], tmp_path)
    with pytest.raises(UsageError, match="not a directory"):
        assign_overlay_paths(["x.jpg"], tmp_path / "x.png")
