# ruff: noqa: F811
import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers.browser import DESKTOP_VIEWPORT, browser, page  # noqa: F401
from helpers.reports import build_manifest, build_outputs, build_samples, build_speed, generate_outputs, generate_result
from helpers.spots import SPOT_BOX, draw_spot, measure_change, write_spot_model
from kenlet.core.images import Preprocessing
from kenlet.evaluation.label_issues import LabelIssue
from kenlet.evaluation.report.confusion import build_confusion_blocks
from kenlet.evaluation.report.page import render_page
from kenlet.evaluation.report.results import Report, ThresholdOption
from kenlet.evaluation.report.scoring import score_model
from kenlet.evaluation.report.training import build_training_report
from kenlet.runtime import Classifier

A4_CONTENT_WIDTH = 688


def assert_page_fits(page):
    for media, width in (("print", A4_CONTENT_WIDTH), ("screen", 360)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def assert_links_resolve(page):
    find_broken_links = "links => links.map(link => link.hash).filter(id => document.querySelectorAll(id).length != 1)"
    assert page.locator("nav a").count() >= 5 and page.locator("a").evaluate_all(find_broken_links) == []


def test_thumbnails_use_the_models_bit_depth(tmp_path):
    Image.fromarray(np.full((40, 40), 3000, np.uint16)).save(path := tmp_path / "12-bit.png")
    html = render_page(Report([generate_result(path=path, preprocessing=Preprocessing(32, 12))], ["data"])).decode()
    thumbnail = Image.open(BytesIO(b64decode(re.search('base64,([^"]*)', html)[1])))
    assert np.mean(thumbnail) == pytest.approx(255 * 3000 / 4095, abs=2)


def test_every_error_is_listed_and_counted():
    model = generate_result(classes=[f"class {index}" for index in range(100)], sample_count=600)
    decisions = [replace(decision, box=(0, 0, 9, 10 + index / 100)) for index, decision in enumerate(model.decisions)]
    model = replace(model, decisions=decisions)
    html = render_page(Report([model], ["data"], advice=["Add <more> images."])).decode()
    assert len(model.errors) > 100 and f"Errors: {len(model.errors)} of 600" in html
    assert all((f"{item.path} (0, 0, 9, {item.box[3]:g})" in html) != item.is_correct for item in decisions)
    assert "Add &lt;more&gt; images." in html and "Speed" not in html
    cells = [cell for block in build_confusion_blocks(model) for row in block.rows.values() for cell in row]
    assert sum(cell.sample_count for cell in cells) == 600
    assert sum(cell.sample_count for cell in cells if not cell.is_correct) == len(model.errors)


@pytest.mark.slow
def test_comparison_fits_a4_and_a_phone(page):
    words = ("りんご", "सेब", "사과", "Arla-Ecological-Medium-Fat-Milk")
    classes = [f"{word} {number}" for word in words for number in range(25)]
    models = [
        replace(generate_result(f"a-model-with-a-long-name-{seed}", classes, 300, seed), speed=build_speed(seed + 1.0))
        for seed in range(2)
    ]
    models[1] = replace(models[1], drift={"flipped": 12.5, "accuracy_change": -10.5})
    page.set_content(render_page(Report(models, ["data"])).decode())
    page.set_viewport_size(DESKTOP_VIEWPORT)
    assert page.locator(".overview").evaluate_all("tables => tables.every(t => t.scrollWidth <= t.clientWidth)")
    assert_page_fits(page)
    page.evaluate("document.querySelector('.table').scrollLeft = 200")
    assert page.evaluate("document.querySelector('.table').scrollLeft") == 200
    assert page.locator(".table td").first.bounding_box()["x"] >= 0


@pytest.mark.slow
def test_identical_predictions_are_charted_once(page, tmp_path):
    models = [generate_result(name, seed=seed) for name, seed in (("first", 0), ("second", 1), ("copy", 1))]
    models[2] = replace(models[2], threshold_options=[ThresholdOption(0.9, 1.25, "distill calibrate copy")])
    (tmp_path / "report.html").write_bytes(render_page(Report(models, ["data"])))
    page.goto((tmp_path / "report.html").as_uri())
    assert (page.locator(".chart").count(), page.locator(".matrix").count()) == (6, 2)
    assert_links_resolve(page)
    page.get_by_role("navigation", name="Sections").get_by_role("link", name="copy").click()
    page.get_by_text("The command for each threshold").click()
    expect(page.get_by_text("distill calibrate copy")).to_be_visible()
    page.locator("p", has_text="Every prediction is the same").get_by_role("link").click()
    expect(page.get_by_role("heading", name="second")).to_be_in_viewport()


@pytest.mark.slow
def test_errors_have_heatmaps_that_a_checkbox_hides(page, tmp_path):
    classifier = Classifier.load(write_spot_model(tmp_path), threads=1)
    draw_spot().save(path := tmp_path / "spot.png")
    model = score_model("model", classifier.manifest, 1, build_samples([0], path), build_outputs([2], 3))
    page.set_content(render_page(Report([model], ["data"]), lambda _: classifier).decode())

    def measure_visible_change():
        (url,) = page.locator(".card img:visible").evaluate_all("images => images.map(image => image.src)")
        return measure_change(Image.open(BytesIO(b64decode(url.partition(",")[2]))), draw_spot(), SPOT_BOX)

    assert measure_visible_change() > 20
    page.get_by_label("Show heatmaps").uncheck()
    assert measure_visible_change() < 8


@pytest.mark.slow
def test_training_report_shows_its_verdict_suspect_images_and_commands(page):
    labels, outputs = generate_outputs(0, 3, 60)
    samples = build_samples(labels)
    report = build_training_report(
        build_manifest(["<b>a</b>", "b", "c"]),
        4.2,
        samples,
        outputs,
        model_directory=Path("long" * 30, "<i>two  spaces"),
        data_sources=[Path("data")],
        label_issues={samples[1]: LabelIssue(0, 2, -4.0)},
    )
    page.set_content(render_page(report).decode())
    expect(page.get_by_text(report.verdict.text)).to_be_in_viewport()
    card = page.locator(".card", has_text="Labelled <b>a</b>, looks like c")
    assert card.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 160
    for command, element in zip(report.commands, page.locator("body > .command code").all(), strict=True):
        element.click()
        assert page.evaluate("getSelection().toString()").strip() == command
    assert_links_resolve(page)
    assert_page_fits(page)
