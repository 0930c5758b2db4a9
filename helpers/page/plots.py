"""One look for every figure, legible on a light or a dark page."""

import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..validation import require_one_of

_HERE = Path(__file__).parent

#: One colour per quantity, shared with the diagrams and the explorers.
COLOURS = json.loads(_HERE.with_name("palette.json").read_bytes())
#: A whole network takes the colour of what sets it apart.
COLOURS.update(
    RNN=COLOURS["hidden"], LSTM=COLOURS["cell"], GRU=COLOURS["reset"]
)


def use_style() -> None:
    """Draw in a grey ink on no background, which suits both themes."""
    plt.style.use(_HERE / "book.mplstyle")
    for part in ("text", "xtick", "ytick", "grid"):
        plt.rc(part, color=COLOURS["ink"])
    plt.rc("axes", edgecolor=COLOURS["ink"], labelcolor=COLOURS["ink"])


def label_lines(ax: Axes) -> None:
    """Write each line's label beside its end, in its colour. Call it last."""
    assert isinstance(ax.figure, Figure)
    ax.figure.draw_without_rendering()
    ends = {}
    for line in ax.get_lines():
        if not str(line.get_label()).startswith("_"):
            to_axes = line.get_transform() - ax.transAxes
            heights = to_axes.transform(line.get_xydata())[:, 1]
            ends[line] = np.append(0, heights[np.isfinite(heights)])[-1]
    gap = 13.5 / 72 * ax.figure.dpi / ax.bbox.height  # one line of text
    y = -gap
    for k, line in enumerate(sorted(ends, key=ends.__getitem__)):
        end = ends[line].clip(0, 1)
        y = max(y + gap, min(end, 1 - gap * (len(ends) - 1 - k)))
        look: dict = {"color": line.get_color(), "transform": ax.transAxes}
        ax.text(1.035, y, str(line.get_label()), va="center", **look)
        if abs(y - end) > gap / 4:  # a hairline leads back to the line
            ax.plot([0.98, 1.03], [end, y], lw=0.8, clip_on=False, **look)


def show_figure(figure: Figure, caption: str, *, alt: str) -> None:
    """Show a figure above its caption. `alt` describes it to those who
    cannot see it. The PNG is for a JupyterLab that does not trust the SVG."""
    svg, png = io.StringIO(), io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    figure.savefig(png, format="png", metadata={"Software": None})
    plt.close(figure)
    both = {"image/svg+xml": svg.getvalue(), "image/png": png.getvalue()}
    _show(both, alt, caption)


def show_diagram(name: str, caption: str) -> None:
    """Show one of the book's drawings above its caption."""
    drawings = {path.stem: path for path in _HERE.glob("diagrams/*.svg")}
    require_one_of("name", name, sorted(drawings))
    svg = drawings[name].read_text(encoding="utf-8")
    svg = re.sub(r"var\(--(\w+)\)", lambda match: COLOURS[match[1]], svg)
    alt = ElementTree.fromstring(svg).findtext("{*}desc", "")
    _show({"image/svg+xml": svg}, " ".join(alt.split()), caption)


def _show(images: dict, alt: str, caption: str) -> None:
    display(images | {"text/plain": alt}, raw=True)
    display({"text/markdown": f"**Figure.** {caption}"}, raw=True)
