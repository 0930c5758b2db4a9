"""A reveal.js deck for each chapter and each lecture, beside the pages."""

import contextlib
import math
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path

from sphinx.application import Sphinx

from ...translation.words import in_english, say, speaking, tr
from .. import notebooks
from ..site.maths import with_formulas
from .exhibits import as_html, exhibit, notes
from .plans import Plan, plans_in
from .written import Slide, chosen, slides_of

HERE = Path(__file__).parent
REVEAL = (
    "dist/reveal.js",
    "dist/reveal.css",
    "plugin/notes/notes.js",
    "LICENSE",
)
MOST_REMEMBERED = 5  # on one slide


@dataclass
class Section:
    name: str
    title: str
    slides: list[Slide]


@contextlib.contextmanager
def _naming(section: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise SystemExit(f"The slides of {section}: {error}.") from None


def read_section(path: Path, title: str) -> Section:
    name = f"{path.parent.name}/{path.stem}"
    with _naming(name):
        return Section(name, title, slides_of(notebooks.read(path)["cells"]))


def _slide(kind: str, label: str, headline: str, body: str, said: str) -> str:
    return (
        f'<section class="{kind}"><p class="label">{label}</p>'
        f"<h2>{as_html(headline, inline=True)}</h2>{body}"
        f'<aside class="notes">{said}</aside></section>'
    )


def _headline(slide: Slide, section: Section) -> str:
    with speaking(page=section.name):
        return say(slide.headline, "headline of a slide")


def set_slide(slide: Slide, section: Section) -> str:
    headline = _headline(slide, section)
    label = (
        f'<a href="../book/{section.name}.html">{escape(section.title)}</a>'
    )
    body = (
        f'<div class="room"><div class="exhibit">{exhibit(slide)}</div></div>'
    )
    if slide.caption:
        caption = say(slide.caption, "caption of a slide")
        body += f'<p class="caption">{as_html(caption, inline=True)}</p>'
    if slide.show == "predict":
        label = tr("Predict")
    return _slide(slide.show, label, headline, body, notes(slide))


def _closing(label: str, sections: list[Section]) -> Iterator[str]:
    """Each section's last slide is one line of the deck's last."""
    lines = []
    for section in sections:
        last = section.slides[-1]
        with speaking(page=section.name):
            lines.append((_headline(last, section), notes(last)))
    size = math.ceil(len(lines) / math.ceil(len(lines) / MOST_REMEMBERED))
    for at in range(0, len(lines), size):
        headlines, said = zip(*lines[at : at + size])
        items = as_html("\n".join(f"- {line}" for line in headlines))
        title = tr("What to remember")
        yield _slide("remember", label, title, items, "".join(said))


def slides_in(plan: Plan, sections: dict[str, Section]) -> Iterator[str]:
    keys = tr("Press F to fill the screen, and S for the speaker's notes.")
    if not in_english():
        keys += tr(
            "A language model translated these slides from the English."
        )
    label = " · ".join([tr("Gated Memory"), plan.title])
    yield _slide("cover", label, plan.question, f"<p>{keys}</p>", "")
    for name, numbers in plan.parts:
        section = sections[name]
        with _naming(name), speaking(page=name):
            slides = chosen(section.slides, numbers) or section.slides[:-1]
            made = [set_slide(slide, section) for slide in slides]
        yield from made
    if plan.parts:
        names = dict.fromkeys(name for name, _ in plan.parts)
        yield from _closing(plan.title, [sections[name] for name in names])


def _review(plans: list[Plan], sections: dict[str, Section]) -> Iterator[str]:
    """The close of every chapter's deck."""
    for plan in plans:
        if own := [
            s for s in sections.values() if s.name.startswith(plan.name)
        ]:
            yield from _closing(plan.title, own)


def write(
    plans: list[Plan], sections: dict[str, Section], out: Path, language: str
) -> None:
    (out / "reveal").mkdir(parents=True, exist_ok=True)
    for name in REVEAL:
        source = files("sphinx_revealjs") / f"_static/revealjs/{name}"
        (out / "reveal" / Path(name).name).write_bytes(source.read_bytes())
    for name in ("deck.css", "deck.js"):
        shutil.copyfile(HERE / name, out / name)
    template, decks = (HERE / "deck.html").read_text(encoding="utf-8"), []
    inside = (HERE / "explorer.css").read_text(encoding="utf-8")
    for plan in plans:
        review = [] if plan.parts else _review(plans, sections)
        slides = "\n".join([*slides_in(plan, sections), *review])
        title = tr("{0}: slides from Gated Memory", plan.title)
        decks.append(
            template.format(
                title=title, slides=slides, inside=inside, language=language
            )
        )
    for plan, deck in zip(plans, with_formulas(decks, numbered=False)):
        deck = re.sub(
            r'(?s)<aside class="notes">.*?</aside>', _as_mathml, deck
        )
        (out / f"{plan.name}.html").write_text(deck, encoding="utf-8")


def _as_mathml(said: re.Match[str]) -> str:
    """The speaker's window has no style sheet of MathJax's."""
    formula = r"(?s)<mjx-container.*?(<math.*?</math>).*?</mjx-container>"
    return re.sub(formula, r"\1", said[0])


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    sections = {}
    for page in app.env.collect_relations():
        path = Path(app.env.doc2path(page))
        if path.suffix == ".ipynb" and not re.match(
            "index|workbook", path.stem
        ):
            number = app.env.toc_secnumbers.get(page, {}).get("", ())
            title = (
                f"{'.'.join(map(str, number))} {app.env.titles[page].astext()}"
            )
            section = read_section(path, title.strip())
            sections[section.name] = section
    guide = Path(app.env.doc2path("book/instructors")).read_text("utf-8")
    with speaking(page="instructors"):
        plans = plans_in(guide, list(sections))
    language = app.config.language.replace("_", "-")
    write(plans, sections, Path(app.outdir, "slides"), language)


def setup(app: Sphinx) -> notebooks.Json:
    app.connect("build-finished", write_decks)
    return {"parallel_read_safe": True}
