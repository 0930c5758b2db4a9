"""Whether an explorer's lettering can be read against what is behind it."""

# Lettering of each kind, and the ground, as sRGB bytes. A canvas resolves the
# colour functions.
COLOURS = """el => {
  const pen = new OffscreenCanvas(1, 1).getContext(
    "2d", { willReadFrequently: true });
  const bytes = (...layers) => {
    for (pen.fillStyle of layers) pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
  };
  const style = (selector) => getComputedStyle(el.querySelector(selector));
  const ground = style(".controls").backgroundColor;
  const inks = [
    ...["label", ".exact", ".reset", ".notes p"].map((s) => style(s).color),
    ...[".ticks", "text.title"].map((s) => style(s).fill),
  ];
  return [bytes(ground), inks.map((ink) => bytes(ground, ink))];
}"""


def luminance(colour):
    """As WCAG 2 defines it."""
    linear = [
        v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4
        for v in (byte / 255 for byte in colour)
    ]
    return sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), linear))


def assert_readable(figure, dark):
    ground, inks = figure.root.locator(".explorer").evaluate(COLOURS)
    assert (luminance(ground) < 0.5) == dark, ground
    for ink in inks:
        low, high = sorted(map(luminance, (ground, ink)))
        assert (high + 0.05) / (low + 0.05) >= 4.5, (ink, ground)
