"""Starts the machine's Firefox and WebKit under Selenium, with a screen of an exact size."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tests.browser.waiting import eventually

PIXEL_DENSITY = 2

# With no name looked up, only an address in figures can be reached, and the test server has one.
_NO_CALLS_HOME = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}

# The toolbar of WebKit's small browser would keep its window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; font-size: 1px; } toolbar button { margin: 0 -8px; }"


class Missing(Exception):
    """A program that the browser needs is not installed."""


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in _NO_CALLS_HOME.items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium does not go looking for one to download.
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(*arguments: str) -> Iterator[WebDriver]:
    driver_path = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program(
        "MiniBrowser", *map(str, Path("/usr/lib").glob("*/webkit*/MiniBrowser"))
    )
    for argument in ("--automation", *arguments):
        options.add_argument(argument)
    with _virtual_display() as display, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        Path(home, "gtk-3.0").mkdir()
        Path(home, "gtk-3.0", "gtk.css").write_text(_NARROW_TOOLBAR)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "XDG_CONFIG_HOME": home,
            "DISPLAY": display,
            "GDK_SCALE": str(PIXEL_DENSITY),
            "NO_AT_BRIDGE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",  # Much quicker than imitating a graphics card.
        }
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver_path, env=environment)) as driver:
            yield driver


def resize(driver: WebDriver, width: int, height: int) -> None:
    """Sets the size of the page itself, rather than of its window."""
    if isinstance(driver, webdriver.Firefox):
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle,
            viewport={"width": width, "height": height},
            device_pixel_ratio=PIXEL_DENSITY,
        )
    else:
        toolbar = driver.get_window_size()["height"] - driver.execute_script("return innerHeight")
        driver.set_window_size(width, height + toolbar)
    wait_for(driver, "return [innerWidth, innerHeight]", [width, height])


def wait_for(driver: WebDriver, script: str, expected: object) -> None:
    eventually(lambda: driver.execute_script(script), expected)


def _program(*names: str) -> str:
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise Missing(f"{names[0]} is not installed")


@contextmanager
def _virtual_display() -> Iterator[str]:
    """Xvfb picks a free display, and prints its number once it is ready."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "3000x2200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        assert xvfb.stdout  # noqa: S101  Only for mypy.
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
