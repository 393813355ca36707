"""Usage: chrome.py TOOLS. Fetches Chrome and its driver, and links them from TOOLS/bin."""

import sys
from pathlib import Path

from selenium.webdriver.common.selenium_manager import SeleniumManager


def fetch(tools: Path) -> None:
    options = ["--browser", "chrome", "--force-browser-download", "--skip-driver-in-path"]
    options += ["--avoid-stats", "--cache-path", str(tools / "chrome")]
    paths = SeleniumManager().binary_paths(options)
    for command, key in [("chromium", "browser_path"), ("chromedriver", "driver_path")]:
        link = tools / "bin" / command
        link.unlink(missing_ok=True)
        link.symlink_to(paths[key])


if __name__ == "__main__":
    fetch(Path(sys.argv[1]))
