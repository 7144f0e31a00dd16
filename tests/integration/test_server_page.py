"""The drop page of `serve`, in Chromium."""

# ruff: noqa: F811
import re
import shutil
import signal
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers.browser import browser, page  # noqa: F401
from helpers.server import IMAGE_DIRECTORY, MODEL, run_server
from helpers.shapes import CLASSES
from kenlet.core.model_directory import read_manifest

pytestmark = pytest.mark.slow

DISC, BLANK = IMAGE_DIRECTORY / "red disc/0.jpg", IMAGE_DIRECTORY / "blank.png"


@pytest.fixture(scope="module")
def server_url():
    with run_server(MODEL, "--max-megabytes", "3") as (client, _):
        yield str(client.base_url)


def test_cards_follow_input_order_and_preview_every_format(page, server_url, tmp_path):
    import pillow_heif

    image = Image.open(DISC)
    pillow_heif.from_pillow(image).save(tmp_path / "c.heic")
    image.save(tmp_path / "b.tiff")
    image.save(tmp_path / "a.ppm")
    uploads = {name: (tmp_path / name).read_bytes() for name in ("c.heic", "b.tiff", "a.ppm")}
    uploads |= {"notes.txt": b"text", "large.jpg": bytes(3_000_001), f"<img src=x>{'_' * 99}.png": BLANK.read_bytes()}
    page.goto(server_url)
    expect(page.locator("#classes")).to_have_text(", ".join(CLASSES))
    page.set_input_files(
        "#file-input", [{"name": name, "mimeType": "", "buffer": data} for name, data in uploads.items()]
    )

    expect(page.locator(".card strong")).to_have_text(["red disc"] * 3 + ["unreadable"] * 2 + ["unknown"])
    expect(page.locator(".card .file-name")).to_have_text(list(uploads))
    expect(page.locator("#counts")).to_have_text("3 known, 1 unknown, 2 unreadable")
    text_card, large_card = page.locator(".card").all()[3:5]
    expect(text_card).to_contain_text("not an image in a supported format")
    expect(text_card).not_to_contain_text("limit")
    expect(large_card).to_contain_text("exceeds the limit of 3 MB")
    expect(page.locator(".probability").first).to_have_text(re.compile(r"probability.*red disc .*\d%"))
    aspect_ratios = page.locator(".card img:visible").evaluate_all(
        "all => all.map(i => i.naturalWidth / i.naturalHeight)"
    )
    assert aspect_ratios[:3] == pytest.approx([image.width / image.height] * 3, abs=0.02) and len(aspect_ratios) == 4
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    controls = page.locator("button:visible, .button:visible, summary:visible").all()
    assert min(control.bounding_box()["height"] for control in controls) >= 43.5


@pytest.mark.parametrize("input_method", ["selected", "dropped"])
def test_directory_is_listed_in_name_order(page, server_url, tmp_path, input_method):
    names = ["images/2.jpg", "images/10.jpg", "images/deeper/1.jpg"]
    (tmp_path / "images/deeper").mkdir(parents=True)
    for name in [*names, "images/.DS_Store"]:
        shutil.copy(DISC, tmp_path / name)
    page.goto(server_url)
    expect(page.locator("#model-info")).to_be_visible()
    page.screenshot()  # Chromium ignores input until it has painted
    if input_method == "selected":
        page.set_input_files("#directory-input", tmp_path / "images")
    else:
        session, data = page.context.new_cdp_session(page), {"items": [], "files": [str(tmp_path / "images")]}
        # The drop occurs on an element that has received no dragover event, which must still accept it.
        for event_type, selector in (("dragEnter", "h1"), ("dragOver", "h1"), ("drop", "#drop-zone")):
            box = page.locator(selector).bounding_box()
            event = {"type": event_type, "x": box["x"] + 5, "y": box["y"] + 5, "data": data | {"dragOperationsMask": 1}}
            session.send("Input.dispatchDragEvent", event)
    expect(page.locator("#counts")).to_have_text("3 known")
    expect(page.locator(".card .file-name")).to_have_text(names)


def test_images_stay_queued_while_the_server_is_down_and_cards_show_their_own_threshold(page, tmp_path):
    def get_threshold_pattern(model_directory: Path):
        return re.compile(f"threshold {read_manifest(model_directory).threshold.value:.2f}$")

    other_model = MODEL.with_name("onnx")
    assert get_threshold_pattern(other_model) != get_threshold_pattern(MODEL)
    page.clock.install()
    with run_server(MODEL) as (client, process):
        page.goto(str(client.base_url))
        expect(page.locator("h1")).to_have_text("trained")
        process.send_signal(signal.SIGSTOP)
        try:
            with page.expect_request("**/page/model"):
                page.set_input_files("#file-input", DISC)
            page.clock.fast_forward(31_000)
            expect(page.get_by_role("alert")).to_have_text(
                re.compile("did not respond within 30 seconds. 1 image is queued")
            )
        finally:
            process.send_signal(signal.SIGCONT)
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#counts")).to_have_text("1 known")

    page.set_input_files("#file-input", [DISC, BLANK])
    expect(page.get_by_role("alert")).to_have_text(re.compile("cannot be reached.* 2 images are queued"))
    expect(page.locator(".card").last).to_contain_text("queued")

    with run_server(other_model, "--port", str(client.base_url.port)):
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".score")).to_have_text(
            [get_threshold_pattern(MODEL), get_threshold_pattern(other_model), get_threshold_pattern(other_model)]
        )
        expect(page.locator("h1")).to_have_text("onnx")
        expect(page.get_by_role("alert")).to_be_hidden()


def test_wrong_token_is_reported_and_the_correct_token_survives_a_reload(page):
    token = "żółć 鍵"
    with run_server(MODEL, "--token", token, "--crop", "left=0,0,0.5,1", "--crop", "all=0,0,1,1") as (client, _):
        assert client.get("/model", headers={"Authorization": f"Bearer {token}".encode()}).status_code == 200
        page.goto(str(client.base_url))
        expect(page.get_by_role("alert")).to_have_text("This server requires a token.")
        page.get_by_label("Token").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text("The token is wrong.")
        page.get_by_label("Token").fill(f"{token} ")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("trained")
        page.reload()
        page.set_input_files("#file-input", DISC)
        expect(page.locator(".region")).to_have_text(["region left", "region all"])


def upload_large_then_small_image(page, server_url, kilobits_per_second):
    page.goto(server_url)
    expect(page.locator("#model-info")).to_be_visible()
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": 0, "downloadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions | {"uploadThroughput": 125 * kilobits_per_second})
    files = {"large.jpg": DISC.read_bytes().ljust(2_200_000, b"\0"), "small.png": BLANK.read_bytes()}
    uploads = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.set_input_files("#file-input", uploads)


def test_slow_upload_shows_progress_and_finishes(page, server_url):
    page.clock.install()
    upload_large_then_small_image(page, server_url, kilobits_per_second=750)
    for pattern in (r"[1-9]\d%", r"[3-9]\d%"):  # 200 s pass in total, but less than the timeout between two events
        expect(page.locator(".card").first).to_contain_text(re.compile(f"uploading: {pattern}"))
        page.clock.fast_forward(100_000)
    expect(page.locator(".card strong")).to_have_text(["red disc", "unknown"], timeout=60_000)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_slow_upload_can_be_skipped(page, server_url):
    upload_large_then_small_image(page, server_url, kilobits_per_second=100)
    page.get_by_role("button", name="Skip").click()
    expect(page.locator(".card strong")).to_have_text(["skipped", "unknown"])
    expect(page.locator("#counts")).to_have_text("1 unknown, 1 skipped")


def test_clear_cancels_the_active_upload(page, server_url):
    upload_large_then_small_image(page, server_url, kilobits_per_second=100)
    expect(page.get_by_role("button", name="Skip")).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    page.set_input_files("#file-input", DISC)
    expect(page.locator(".card strong")).to_have_text(["red disc"])


@pytest.mark.parametrize(
    ("failure", "cause"), [("stall", "upload made no progress for 120 seconds"), ("reset", "connection was lost")]
)
def test_failed_upload_reports_its_cause_and_does_not_block_the_queue(page, server_url, failure, cause):
    page.clock.install()
    page.goto(server_url)
    routes = []

    def fail_first_request(route):
        routes.append(route)
        if len(routes) > 1:
            route.continue_()
        elif failure == "reset":
            route.abort("connectionreset")

    page.route("**/page/predict", fail_first_request)
    with page.expect_request("**/page/predict"):
        page.set_input_files("#file-input", [DISC, BLANK])
    if failure == "stall":
        page.clock.fast_forward(121_000)
    expect(page.locator(".card strong")).to_have_text(["failed", "unknown"])
    expect(page.locator(".card").first).to_contain_text(cause)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_heatmap_is_drawn_only_while_its_checkbox_is_set(page, server_url):
    page.goto(server_url)
    for count, is_checked in enumerate((False, True, False), 1):
        page.get_by_label("Draw heatmaps").set_checked(is_checked)
        page.set_input_files("#file-input", DISC)
        expect(page.locator(".card strong")).to_have_count(count)
    expect(page.locator(".peak")).to_have_text(["", re.compile(r"peak at \d+, \d+"), ""])
    before, overlay, after = page.locator(".card img").evaluate_all("images => images.map(image => image.src)")
    assert before == after != overlay
