"""The parts of the review page that depend on the browser: focus, click counts, the dialog and the layout.

Playwright cannot drive a stock Firefox, so this module uses Selenium.
"""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from helpers.browser import DESKTOP_VIEWPORT, LANDSCAPE_VIEWPORT, PHONE_VIEWPORT
from helpers.review import read_entries, run_review
from helpers.shapes import write_classes

FIREFOX, GECKODRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (FIREFOX and GECKODRIVER), reason="needs Firefox and geckodriver"),
]

LIST_CLIPPED_ELEMENTS = """
return [...document.querySelectorAll(arguments[0])].filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const isVisible = (x, y) => element.contains(document.elementFromPoint(x, y));
  return !(isVisible(left + 6, top + 6) && isVisible(right - 6, bottom - 6));
}).map((element) => element.outerHTML);
"""


@pytest.fixture
def driver():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = str(Path(FIREFOX).resolve()), True
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        yield driver


def test_labeling_and_layout(driver, tmp_path):
    def find_element(selector):
        return driver.find_element(By.CSS_SELECTOR, selector)

    def wait_until(selector, text=""):
        WebDriverWait(driver, 30, 0.05).until(lambda _: text in find_element(selector).text)

    def wait_for_cluster(number):
        """Return the number of cards."""
        wait_until("[data-state=ready] #title", f"Cluster {number} ")
        return len(driver.find_elements(By.CSS_SELECTOR, "#grid .card"))

    def count_labels():
        entries = read_entries(tmp_path / "images-reviewed.csv")
        return Counter(entry.class_name or "unknown" for entry in entries if not entry.is_unlabeled)

    with run_review(write_classes(tmp_path / "images", 10, seed=5), "--ignore-labels") as url:
        driver.get(url)
        first_size = wait_for_cluster(1)
        for viewport in (PHONE_VIEWPORT, LANDSCAPE_VIEWPORT, DESKTOP_VIEWPORT):
            driver.browsing_context.set_viewport(driver.current_window_handle, viewport)
            assert driver.execute_script("return innerWidth") == viewport["width"]
            selector = "#card-0, #card-1, #name, #actions button:not([hidden]), #pager button"
            assert driver.execute_script(LIST_CLIPPED_ELEMENTS, selector) == []

        ActionChains(driver).double_click(find_element("[data-command=markUnknown]")).perform()
        second_size = wait_for_cluster(2)
        assert count_labels() == {"unknown": first_size}

        find_element("#name").click()
        find_element("#card-0").click()
        assert driver.switch_to.active_element == find_element("#name")
        ActionChains(driver).send_keys("trousers", Keys.ENTER).perform()
        wait_for_cluster(3)
        ActionChains(driver).send_keys("top hat").perform()
        assert find_element("#name").get_property("value") == "top hat"
        assert count_labels() == {"unknown": first_size, "trousers": second_size - 1}

        ActionChains(driver).send_keys(Keys.ESCAPE, "e").perform()
        wait_until("dialog[open] #whole-image[src^='data:image/jpeg']")
        assert driver.execute_script(LIST_CLIPPED_ELEMENTS, "dialog #whole-image, #large-view-bar button") == []
        ActionChains(driver).send_keys(Keys.ESCAPE).perform()
        wait_until("#side-panel #details", "This image")
