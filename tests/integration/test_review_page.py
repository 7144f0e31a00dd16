"""The review page, in Chromium."""

import re
import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from helpers.browser import DESKTOP_VIEWPORT, LANDSCAPE_VIEWPORT, PHONE_VIEWPORT, browser, open_page  # noqa: F401
from helpers.review import BLUE, DARK, RED, read_entries, run_review, write_dark_images
from helpers.shapes import CLASSES, write_classes

# ruff: noqa: F811 (the imported fixture)

pytestmark = pytest.mark.slow

MARKUP = "<img src=x>"
UNKNOWN = object()
UNKNOWN_BUTTON = "[data-command=markUnknown]"
DECISIONS_URL = "**/decisions?*"


def count_labels(table_path):
    entries = read_entries(table_path)
    return Counter(UNKNOWN if entry.is_unknown else entry.class_name for entry in entries if not entry.is_unlabeled)


def wait_until_ready(page):
    expect(page.locator("body")).to_have_attribute("data-state", "ready")


def count_cards(page):
    return page.locator("#grid .card").count()


def submit_name(page, name, expected_name=None):
    wait_until_ready(page)
    page.fill("#name", name)
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text(f"as {expected_name or name}.")
    wait_until_ready(page)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The URL and the table of a review of 36 unlabelled images."""
    directory = write_classes(tmp_path_factory.mktemp("review") / "images", 10, seed=5)
    write_dark_images(directory, 6)
    with run_review(directory, "--ignore-labels") as url:
        yield url, directory.with_name("images-reviewed.csv")


@pytest.fixture
def table_path(server):
    return server[1]


@pytest.fixture
def page(browser, server):
    """A page on the shared server. Its actions are undone afterwards."""
    url, table_path = server
    with open_page(browser, DESKTOP_VIEWPORT) as page:
        page.goto(url)
        wait_until_ready(page)
        yield page
        page.unroute_all()
        page.reload()
        wait_until_ready(page)
        while page.is_enabled("#undo"):
            page.click("#undo")
            wait_until_ready(page)
    assert not count_labels(table_path)


def test_double_click_labels_only_the_cluster_on_screen(page, table_path):
    cluster_size = count_cards(page)
    page.click(UNKNOWN_BUTTON)
    expect(page.locator("#title")).to_contain_text("Cluster 2")
    wait_until_ready(page)
    page.locator(UNKNOWN_BUTTON).dispatch_event("click", {"detail": 2})  # the second click of a slow double click
    wait_until_ready(page)
    assert count_labels(table_path) == {UNKNOWN: cluster_size}
    page.click("#undo")
    expect(page.locator("#title")).to_contain_text("Cluster 1")
    page.dblclick(UNKNOWN_BUTTON, delay=50)
    expect(page.locator("#title")).to_contain_text("Cluster 2")
    wait_until_ready(page)
    assert count_labels(table_path) == {UNKNOWN: cluster_size}


def test_keys_pressed_during_a_slow_save_or_just_after_it_are_dropped(page, table_path):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    cluster_size, pending_routes = count_cards(page), []
    page.route(DECISIONS_URL, lambda route: pending_routes.append(route))
    with page.expect_request(DECISIONS_URL):
        page.keyboard.type("uu")
    page.clock.run_for(1000)
    page.keyboard.press("u")  # its delay ends after the save
    pending_routes[0].continue_()
    expect(page.locator("#title")).to_contain_text("Cluster 2")
    page.clock.run_for(400)
    page.keyboard.press("u")
    page.clock.run_for(1000)
    wait_until_ready(page)
    assert len(pending_routes) == 1 and count_labels(table_path) == {UNKNOWN: cluster_size}


def test_class_button_labels_only_the_displayed_image(page, table_path):
    cluster_size, first_path = count_cards(page), page.locator("#path:not(:empty)").inner_text()
    page.click("#card-1")
    expect(page.locator("#path")).not_to_have_text(first_path)
    displayed_path, button = page.inner_text("#path"), page.locator("#top-classes button").nth(1)
    class_name = button.locator("span").inner_text()
    button.click()
    expect(page.locator("#current-label")).to_have_text(f"This image: {class_name}")
    labeled = [(str(entry.path), entry.class_name) for entry in read_entries(table_path) if entry.has_class]
    assert labeled == [(displayed_path, class_name)]
    expect(page.locator("#selection-count")).to_contain_text(f"{cluster_size - 1} of {cluster_size}")


def test_name_input_keeps_the_focus_when_an_image_is_deselected(page, table_path):
    cluster_size = count_cards(page)
    page.click("#name")
    page.click("#card-0")
    expect(page.locator("#name")).to_be_focused()
    page.keyboard.type("trousers\n")
    expect(page.locator("#title")).to_contain_text("Cluster 2")
    assert count_labels(table_path) == {"trousers": cluster_size - 1}


@pytest.mark.parametrize("name", ["trousers", "Skunk", "uk 12"])
def test_typing_a_name_outside_the_input_never_labels(page, table_path, name):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    for character in name:
        page.keyboard.type(character)
        page.clock.run_for(250)
    page.clock.run_for(1000)
    expect(page.locator("#name")).to_have_value(name)
    wait_until_ready(page)
    assert not count_labels(table_path)


def test_stale_tab_is_rejected_and_refreshed(page, table_path):
    (stale_page := page.context.new_page()).goto(page.url)
    wait_until_ready(stale_page)
    cluster_size = count_cards(page)
    submit_name(page, "first")
    stale_page.click(UNKNOWN_BUTTON)
    expect(stale_page.locator("#error-message")).to_contain_text("another tab")
    expect(stale_page.locator("#grid .card", has_text="first")).to_have_count(cluster_size)
    expect(stale_page.locator("#undo")).to_be_disabled()
    assert count_labels(table_path) == {"first": cluster_size}


def test_finished_cluster_is_renamed_and_a_class_is_respelled(page, table_path):
    first_size = count_cards(page) - 1
    page.click("#card-0")
    submit_name(page, "pnats")
    second_size = count_cards(page)
    submit_name(page, "Pants")
    page.click("[data-command=openPreviousGroup]", click_count=2)
    submit_name(page, "pants", expected_name="Pants")
    assert count_labels(table_path) == {"Pants": first_size + second_size}
    while not page.inner_text("#title").startswith("Cluster 2"):
        page.click("[data-command=openPreviousGroup]")
    submit_name(page, "pants")
    assert count_labels(table_path) == {"pants": first_size + second_size}


def test_undo_and_redo_survive_a_reload(page, table_path):
    cluster_size = count_cards(page)
    submit_name(page, MARKUP)
    page.reload()
    wait_until_ready(page)
    page.keyboard.press("z")
    expect(page.locator("#status")).to_contain_text("Undone")
    assert not count_labels(table_path)
    page.keyboard.press("Control+Shift+Z")
    expect(page.locator("#grid .card", has_text=MARKUP)).to_have_count(cluster_size)
    assert count_labels(table_path) == {MARKUP: cluster_size}


def test_name_is_kept_when_its_save_fails(page, table_path):
    page.route(DECISIONS_URL, lambda route: route.abort(), times=1)
    page.keyboard.type("ltrousers\n")
    expect(page.locator("#error-message")).to_be_visible()
    expect(page.locator("#name")).to_have_value("trousers")
    page.keyboard.press("Enter")
    expect(page.locator("#name")).to_have_value("")
    expect(page.locator("#error")).to_be_hidden()
    assert list(count_labels(table_path)) == ["trousers"]


def test_new_class_is_suggested_and_accepted_in_one_action(page, table_path):
    while DARK not in (path := page.locator("#path:not(:empty)").inner_text()):
        page.click("[data-command=openNextGroup]")
        expect(page.locator("#path")).not_to_have_text(path)
    page.click("#card-0")
    submit_name(page, "night")
    page.get_by_role("button", name="Suggested").click()
    expect(page.locator("#suggestion")).to_have_text("→ night")
    expected_count = count_labels(table_path)["night"] + count_cards(page)
    page.keyboard.press("s")
    expect(page.locator("#progress")).to_contain_text(f"{expected_count} of 36")
    assert {entry.path.parent.name for entry in read_entries(table_path) if entry.class_name == "night"} == {DARK}


@pytest.mark.parametrize("viewport", [DESKTOP_VIEWPORT, PHONE_VIEWPORT, LANDSCAPE_VIEWPORT])
def test_layout_shows_a_whole_card_every_control_and_a_large_view(page, viewport):
    page.set_viewport_size(viewport)
    for element in page.locator("#card-0, #card-1, #name, #actions button:visible, #pager button").all():
        expect(element).to_be_in_viewport(ratio=1)
    assert page.locator("#suggestion").evaluate("span => span.parentNode.scrollWidth <= span.parentNode.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    card_height = page.locator("#card-0 img").bounding_box()["height"]

    page.get_by_role("button", name="Enlarge").click()
    image = page.locator("dialog #whole-image")
    expect(image).to_have_js_property("naturalWidth", 1280)
    assert image.bounding_box()["height"] > 2.5 * card_height
    expect(page.locator("dialog #top-classes button").first).to_be_in_viewport(ratio=1)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(page.locator("#side-panel #details")).to_be_attached()
    expect(page.locator(".current")).to_have_id("card-1")


def test_label_issues_come_first_and_are_counted_down(browser, trained_model, tmp_path):
    directory = write_classes(tmp_path / "images", 10, seed=5)
    shutil.move(directory / RED / "0.jpg", directory / BLUE / "wrong.jpg")
    with open_page(browser, DESKTOP_VIEWPORT) as page:
        with run_review(directory, "--token", "sesame", model=trained_model) as url:
            page.goto(url)
            page.fill("#token", "sesame")
            page.keyboard.press("Enter")
            expect(page.locator("#grid img").first).to_have_attribute("src", re.compile("^data:image/jpeg"))
            expect(page.locator("#path")).to_contain_text("wrong.jpg")
            expect(page.locator(".current")).to_contain_text(f"→ {RED}?")
            expect(page.locator("#views")).to_contain_text("Label issues (1 left)")
            page.keyboard.press("s")
            expect(page.locator("#views")).to_contain_text("Label issues (0 left)")
            page.keyboard.press("k")
            expect(page.locator("#progress")).to_have_text("2 of 30 images reviewed")
            page.reload()
            expect(page.locator(".current")).to_have_id("card-2")
        page.keyboard.press("u")
        expect(page.locator("#error-message")).to_contain_text("cannot be reached")
    assert count_labels(tmp_path / "images-reviewed.csv") == dict.fromkeys(CLASSES, 10)


def test_heatmap_is_requested_only_while_it_is_on_and_follows_the_cursor(page):
    image, heatmap_urls = page.locator("#whole-image"), []
    page.on("request", lambda request: "heatmap=true" in request.url and heatmap_urls.append(request.url))
    expect(image).to_have_attribute("src", re.compile("^data:image"))
    plain_source = image.get_attribute("src")
    assert not heatmap_urls
    with page.expect_response(re.compile("heatmap=true")) as first:
        page.keyboard.press("h")
    expect(image).to_have_attribute("src", first.value.json())
    with page.expect_response(re.compile("heatmap=true")) as second:
        page.keyboard.press("ArrowRight")
    expect(image).to_have_attribute("src", second.value.json())
    assert len({plain_source, first.value.json(), second.value.json()}) == 3
    page.click("#toggle-heatmap")
    page.keyboard.press("ArrowLeft")
    expect(image).to_have_attribute("src", plain_source)
    assert len(heatmap_urls) == 2
