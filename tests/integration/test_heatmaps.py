import base64
import io
import json
import pickle
from dataclasses import asdict

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from helpers.commands import run_distill
from helpers.released import RELEASED
from helpers.server import run_server
from helpers.spots import IMAGE_SIZE, SPOT_BOX, draw_spot, is_inside, measure_change, write_spot_model
from kenlet.runtime import Classifier, UsageError
from kenlet.runtime.inputs import PredictOptions, Source, predict_sources

EMPTY_BOX = 0, 100, 80, 160


@pytest.fixture(scope="module")
def model_directory(tmp_path_factory):
    return write_spot_model(tmp_path_factory.mktemp("spots"))


@pytest.fixture(scope="module")
def classifier(model_directory):
    return Classifier.load(model_directory, threads=1)


def test_peak_is_on_the_object_of_the_predicted_class(classifier):
    rng = np.random.default_rng(0)
    for color in ["blue", "green", "red"] * 5:
        left, top = rng.integers(0, (170, 110)).tolist()
        prediction = classifier.predict(draw_spot(box := (left, top, left + 70, top + 50), color), heatmap=True)
        assert prediction.closest == color and is_inside(prediction.heatmap.peak, box)
        assert prediction.heatmap.values.max() == 1 and prediction.heatmap.values.min() == 0


def test_evidence_is_specific_to_the_class(classifier):
    image = draw_spot()
    image.paste((60, 60, 200), (10, 100, 80, 150))
    pixels = np.asarray(image.resize((16, 16)))
    red_rows, blue_rows = (classifier.compute_evidence(pixels, name).max(1) for name in ("red", "blue"))
    assert red_rows.argmax() < len(red_rows) / 2 < blue_rows.argmax()


def test_blank_image_has_no_evidence(classifier):
    image = Image.new("RGB", IMAGE_SIZE, "gray")
    prediction = classifier.predict(image, heatmap=True)
    assert prediction.heatmap.values.max() < 0.01
    assert measure_change(classifier.render_overlay(image, [prediction]), image, (0, 0, *IMAGE_SIZE)) == 0


def test_heatmap_costs_nothing_unless_requested_and_changes_nothing_else(model_directory, monkeypatch):
    classifier, image_counts = Classifier.load(model_directory, threads=1), []
    run = classifier.engine.run
    monkeypatch.setattr(classifier.engine, "run", lambda pixels: image_counts.append(len(pixels)) or run(pixels))
    plain = classifier.predict(draw_spot())
    assert image_counts == [1] and plain.heatmap is None and "peak" not in plain.row()
    with pytest.raises(UsageError, match="heatmap=True"):
        classifier.render_overlay(draw_spot(), [plain])
    (explained,) = classifier.predict_many([draw_spot()], heatmap=True)
    assert asdict(explained) == asdict(plain) and explained.top(3) == plain.top(3)
    assert pickle.loads(pickle.dumps(explained)).row() == plain.row() | {"peak": list(explained.heatmap.peak)}
    assert classifier.drift.overall().images == 2


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_peak_and_overlay_are_upright(classifier, tmp_path, orientation, suffix):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(orientation, orientation)
    (inverse := draw_spot()).info["exif"] = exif.tobytes()
    exif[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(inverse).save(path := tmp_path / f"image.{suffix}", exif=exif)
    with Image.open(path) as opened:
        for source in (path, path.read_bytes(), opened):
            prediction = classifier.predict(source, heatmap=True)
            assert prediction.heatmap.image_size == IMAGE_SIZE and is_inside(prediction.heatmap.peak, SPOT_BOX)
    overlay = classifier.render_overlay(path, [prediction])
    assert overlay.size == IMAGE_SIZE
    assert measure_change(overlay, draw_spot(), SPOT_BOX) > 20 > 4 * measure_change(overlay, draw_spot(), EMPTY_BOX)


@pytest.mark.parametrize("crop", [(100, -50, 400, 130), (0.4, 0, 1, 0.8)])
def test_peak_of_a_crop_is_in_the_coordinates_of_the_whole_image(classifier, crop):
    frame = np.asarray(draw_spot())[..., ::-1]
    prediction = classifier.predict(frame, bgr=True, crop=crop, heatmap=True)
    assert prediction.closest == "red" and is_inside(prediction.heatmap.peak, SPOT_BOX)
    assert measure_change(classifier.render_overlay(frame, [prediction], bgr=True), draw_spot(), EMPTY_BOX) == 0


@pytest.mark.parametrize("name", ["openvino", "format2/openvino", "format2/tensorrt", "format2/litert"])
def test_released_exports_have_the_heatmap_of_their_source(name):
    image = RELEASED / "photos/red disc/0.jpg"
    actual, expected = (
        Classifier.load(directory, "cpu", 1).predict(image, heatmap=True).heatmap.values.ravel()
        for directory in (RELEASED / name, (RELEASED / name).with_name("trained"))
    )
    assert np.corrcoef(actual, expected)[0, 1] > 0.9


def test_predict_writes_one_overlay_per_image_with_every_region(model_directory, tmp_path):
    for name in ("a", "b"):
        (tmp_path / "in" / name).mkdir(parents=True)
        draw_spot().save(tmp_path / "in" / name / "part.png")
    (tmp_path / "in/damaged.png").write_bytes(b"text")
    crops = ["--crop", "left=0,0,0.4,1", "--crop", "right=0.4,0,1,1"]
    result = run_distill("predict", model_directory, tmp_path / "in", "--json", *crops, "--heatmap", tmp_path / "x/y")
    *rows, error_row = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1 and set(error_row) == {"path", "error"}
    assert [row["overlay"] for row in rows[::2]] == [str(tmp_path / "x/y/part.png"), str(tmp_path / "x/y/part-2.png")]
    assert len(list((tmp_path / "x/y").iterdir())) == 2
    for row in rows[1::2]:
        assert row["region"] == "right" and is_inside(row["peak"], SPOT_BOX)
        with Image.open(row["overlay"]) as overlay:
            assert overlay.size == IMAGE_SIZE and measure_change(overlay, draw_spot(), SPOT_BOX) > 20


@pytest.mark.parametrize(("kind", "message"), [("image", "is an input"), ("video", "not to the video")])
def test_predict_refuses_before_it_writes_anything(classifier, tmp_path, kind, message):
    for name in ("a.jpg", "b.png"):
        draw_spot().save(tmp_path / name)
    sources = [Source(str(tmp_path / "a.jpg"), "image"), Source(str(tmp_path / "b.png"), kind)]
    with pytest.raises(UsageError, match=message):
        next(predict_sources(classifier, sources, None, PredictOptions(heatmap=tmp_path)))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jpg", "b.png"]


def test_server_adds_the_peak_and_the_overlay_on_request(model_directory):
    draw_spot().save(file := io.BytesIO(), "PNG")
    with run_server(model_directory) as (client, _):

        def post_image(**parameters):
            return client.post("/predict", params=parameters, content=file.getvalue())

        plain, row = post_image().json(), post_image(heatmap="true").json()
        assert post_image(heatmap="false").json() == plain == {name: row[name] for name in plain}
        assert set(row) - set(plain) == {"peak", "overlay"} and is_inside(row["peak"], SPOT_BOX)
        overlay = Image.open(io.BytesIO(base64.b64decode(row["overlay"].partition(",")[2])))
        assert measure_change(overlay, draw_spot(), SPOT_BOX) > 20
        assert is_inside(post_image(heatmap=1, crop="right=0.4,0,1,1").json()[0]["peak"], SPOT_BOX)
        assert "true or false" in post_image(heatmap="maybe").json()["error"]
        response = post_image(heatmap=1, crop=[f"0,0,{10 + index},10" for index in range(9)])
        assert response.status_code == 400 and "at most 8" in response.json()["error"]
