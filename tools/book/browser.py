"""Find the system's Chromium. Standard library only."""

import os
import shutil

_NAMES = [
    "chromium-headless-shell",  # the same engine, and quicker to open a page
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
MISSING = (
    "Chromium was not found. Install it (Debian: apt-get install chromium; "
    "macOS and Windows: install Google Chrome), or set BOOK_BROWSER to the "
    "path of a Chromium-based browser."
)


def find_browser() -> str | None:
    chosen = os.environ.get("BOOK_BROWSER")
    paths = map(shutil.which, [chosen] if chosen else _NAMES)
    return next(filter(None, paths), None)
