"""Time the built book's explorers against Matplotlib, and weigh its pages."""

import io
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import numpy as np
from matplotlib.figure import Figure
from playwright.sync_api import Browser, Page, sync_playwright

from ..book.browser import MISSING, find_browser
from ..book.notebooks import ROOT

SITE = ROOT / "_build/html"

# The moment of the first frame in which an explorer has been drawn.
WATCH = """
(function watch() {
  if (document.querySelector("[data-explorer]")?.explorer) {
    window.liveAt = performance.now();
  } else requestAnimationFrame(watch);
})();
"""

# One move per frame, of the sliders or, where there are none, of the menus and
# switches. Each is timed from the event until the new drawing has been
# computed, styled and laid out.
DRAG = """async (el) => {
  const root = el.firstChild.shadowRoot, times = [];
  const sliders = [...root.querySelectorAll("[type=range]")];
  const others = [...root.querySelectorAll("select, [type=checkbox]")];
  const fields = sliders.length ? sliders : others;
  el.scrollIntoView({ behavior: "instant" });
  for (let k = 0; k < 220; k++) {
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    const field = fields[Math.floor(k / 10) % fields.length];
    const [low, high] = [Number(field.min), Number(field.max)];
    const start = performance.now();
    if (sliders.length) field.value = low + (high - low) * ((k * 0.618) % 1);
    else if (field.options) field.selectedIndex = k % field.options.length;
    else field.checked = !field.checked;
    field.dispatchEvent(new Event(sliders.length ? "input" : "change"));
    await null;
    el.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times.slice(20);
}"""

# Each keystroke changes the first of 200 characters, so nothing can be reused.
TYPE = """async (el) => {
  const field = el.firstChild.shadowRoot.querySelector("textarea"), times = [];
  const text = "She said it was not so very good. ".repeat(6).slice(0, 198);
  el.scrollIntoView({ behavior: "instant" });
  for (let k = 0; k < 70; k++) {
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    const start = performance.now();
    field.value = "aI"[k % 2] + " " + text;
    field.dispatchEvent(new Event("input"));
    await null;
    el.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times.slice(10);
}"""


# The same for the translator, on two sentences of 15 characters in turn.
TRANSLATE = TYPE.replace(
    '"aI"[k % 2] + " " + text',
    '"我他"[k % 2] + "昨天在图书馆看了两本新的书。"',
)


def matplotlib_ms() -> float:
    """The median time to draw a small two-panel figure and encode it."""
    times, rng = [], np.random.default_rng(0)
    for _ in range(11):
        start = time.perf_counter()
        figure = Figure(figsize=(7.8, 3))
        lines, strips = figure.subplots(1, 2)
        lines.plot(rng.random((16, 2)))
        lines.set(xlabel="step", ylabel="value")
        strips.imshow(rng.random((6, 16)), aspect="auto")
        figure.savefig(io.BytesIO(), format="png", dpi=100)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def slowest(page: Page, control: str, script: str) -> float:
    """The worst 95th percentile among explorers that have such a control."""
    figures = page.locator(f"[data-explorer]:has({control})").all()
    times = [float(np.percentile(f.evaluate(script), 95)) for f in figures]
    return max(times, default=0)


def measure(browser: Browser, path: Path) -> tuple[set[Path], list[float]]:
    """The files loaded, and the ms until live, per drag and per keystroke."""
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    urls: list[str] = []
    page.on("request", lambda request: urls.append(request.url))
    page.add_init_script(WATCH)
    page.goto(path.as_uri())
    page.wait_for_timeout(300)
    drag = slowest(page, "[name]:not(textarea)", DRAG)
    script = TRANSLATE if path.stem == "attention" else TYPE
    key = slowest(page, "textarea", script)
    live = page.evaluate("window.liveAt ?? 0")
    page.close()
    files = {
        Path(url2pathname(urlparse(u).path))
        for u in urls
        if u.startswith("file:")
    }
    return files, [live, drag, key]


def main(names: list[str]) -> None:
    """`names` are beginnings of pages' names, such as 02-lstm/."""
    with sync_playwright() as playwright:
        path = find_browser() or sys.exit(MISSING)
        browser = playwright.chromium.launch(executable_path=path)
        plain = SITE / "book/notation.html"  # the theme and its fonts alone
        theme = measure(browser, plain)[0] - {plain}
        columns = "added kB  live ms  drag ms  key ms  Matplotlib ms  faster"
        print(f"{'page':46} {columns}")
        for page in sorted((SITE / "book").rglob("*.html")):
            name = page.relative_to(SITE / "book").as_posix()
            if names and not name.startswith(tuple(names)):
                continue
            files, (live, drag, key) = measure(browser, page)
            added = sum(file.stat().st_size for file in files - theme) / 1000
            row = f"{page.relative_to(SITE).as_posix():46} {added:8.0f}"
            if live:
                row += f" {live:8.0f} {drag:8.1f} {key:7.1f}"
            if drag:
                baseline = matplotlib_ms()  # in turn: a machine's speed drifts
                row += f" {baseline:14.0f} {baseline / drag:7.1f}"
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
