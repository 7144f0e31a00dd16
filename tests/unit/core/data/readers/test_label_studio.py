"""Label Studio's JSON, JSON-MIN and CSV exports."""

import csv
import json

import pytest

from helpers.labels import FRAMES, assert_reads_rectangles, list_all_entries, list_labels, write_frames

SIZE = {"original_width": 200, "original_height": 100}
RECTANGLE = {"x": 60, "y": 20, "width": 30, "height": 40, "rotation": 0}
EXPORTS = ["json", "json-min", "csv"]


def write_export(directory, export, create_values, url="/data/upload/3/0a1b2c3d-{}.png"):
    """Write one task per frame, whose results are `create_values(class_name)`."""
    tasks = []
    for index, _, name in FRAMES:
        values = create_values(name)
        if export == "json":
            results = [{"from_name": "label", "value": value} | SIZE for value in values]
            annotations = [
                {"result": [{"value": {"choices": ["skipped"]}}], "was_cancelled": True},
                {"result": results},
            ]
            tasks.append({"id": index, "annotations": annotations, "data": {"img": url.format(index)}})
        else:
            is_single_choice = len(values[0].get("choices", [])) == 1
            label = values[0]["choices"][0] if is_single_choice else [value | SIZE for value in values]
            tasks.append({"annotation_id": index, "id": index, "image": url.format(index), "label": label})
    path = directory / f"project-3.{export[:4]}"
    with path.open("w", encoding="utf-8", newline="") as file:
        if export == "csv":
            rows = [[json.dumps(cell) if isinstance(cell, list) else cell for cell in task.values()] for task in tasks]
            csv.writer(file).writerows([list(tasks[0]), *rows])
        else:
            json.dump(tasks, file)
    return path


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize(
    ("label_key", "geometry"),
    [
        ("rectanglelabels", RECTANGLE),
        ("rectanglelabels", {"x": 90, "y": 20, "width": 20, "height": 60, "rotation": 90}),
        ("polygonlabels", {"points": [[60, 20], [90, 30], [70, 60]]}),
        ("ellipselabels", {"x": 75, "y": 40, "radiusX": 15, "radiusY": 20, "rotation": 0}),
    ],
    ids=["rectangle", "rotated", "polygon", "ellipse"],
)
def test_each_region_gives_its_bounds(tmp_path, export, label_key, geometry):
    keypoint, attribute = {"x": 5, "y": 5, "width": 0.3, "keypointlabels": ["eye"]}, geometry | {"choices": ["blurry"]}
    write_frames(tmp_path / "originals")
    write_export(tmp_path, export, lambda name: [geometry | {label_key: [name]}, keypoint, attribute])
    assert [entry.box for entry in list_all_entries(tmp_path)] == [pytest.approx((0.6, 0.2, 0.9, 0.6))] * 4
    assert_reads_rectangles(tmp_path)


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("url", ["/data/local-files/?d=set/a%20{}.png", "https://host.invalid/a%20{}.png?key=a/b"])
def test_a_choice_labels_the_whole_image(tmp_path, export, url):
    path = write_export(write_frames(tmp_path, name="a {}.png"), export, lambda name: [{"choices": [name]}], url)
    assert list_labels(path) == [(f"a {index}", name, "train") for index, _, name in FRAMES]
    assert all(entry.box is None and entry.path.exists() for entry in list_all_entries(path))


@pytest.mark.parametrize("export", EXPORTS)
def test_an_image_with_several_choices_is_skipped(tmp_path, export, caplog):
    path = write_export(write_frames(tmp_path), export, lambda name: [{"choices": list({name, "red"})}])
    assert list_labels(path) == [("1", "red", "train"), ("3", "red", "train")]
    assert "2 images (several labels)" in caplog.text


def test_a_csv_cell_may_hold_thousands_of_regions(tmp_path):
    path = write_export(write_frames(tmp_path), "csv", lambda name: [RECTANGLE | {"rectanglelabels": [name]}] * 1100)
    assert len(list_all_entries(path)) == 4400
