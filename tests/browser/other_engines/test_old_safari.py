import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.browser.other_engines.drivers import resize, wait_for

pytestmark = pytest.mark.thorough

OPEN_MENUS = """return [...document.querySelectorAll("[popover]")]
    .filter((menu) => menu.getBoundingClientRect().height)
    .map((menu) => menu.id)"""


def test_menus_work_without_popovers(old_safari, site):
    def press(selector):
        old_safari.find_element(By.CSS_SELECTOR, selector).click()

    resize(old_safari, 375, 667)
    old_safari.get(f"{site}/play/accordion/custom?cards=5S+6D+9H+5H+2C+2D")
    wait_for(
        old_safari,
        "return performance.getEntriesByType('resource').some(({ name }) => /polyfill/.test(name))",
        True,
    )
    wait_for(old_safari, "return 'showPopover' in document.body", True)
    wait_for(old_safari, OPEN_MENUS, [])

    press('[aria-label="Menu"]')
    wait_for(old_safari, OPEN_MENUS, ["menu"])
    ActionChains(old_safari).send_keys(Keys.ESCAPE).perform()
    wait_for(old_safari, OPEN_MENUS, [])

    press('[popovertarget="sweepers"]:not([popovertargetaction])')
    wait_for(old_safari, OPEN_MENUS, ["sweepers"])
    press('#sweepers .ranks [value="9"]')
    wait_for(old_safari, OPEN_MENUS, [])

    press('[data-card="2D"]')
    press('[data-card="2C"]')
    wait_for(old_safari, "return document.querySelector('[data-score]').dataset.score", "5")
