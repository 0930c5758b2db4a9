"""An explorer: one widget in a kernel, and HTML where there is none."""

import html
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar

import anywidget
import traitlets
from IPython.display import display

from ...progress import WIDGET_VIEW
from ...validation import require_one_of
from .bundle import bundle
from .controls import Control, Setting
from .language import translated

#: What the stored note tells the reader. The build cuts it at "Run this cell".
REMEDY = (
    "Run this cell to move it. If it has run and nothing appears, save the "
    "notebook and reload this tab."
)

# A reopened notebook points at a widget that is gone. The note says what to
# do, so JupyterLab's "model not found" is hidden for as long as it stands.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has([data-explorer] > p) + "
    ".jp-OutputArea-child:has(.jupyter-widgets)"
    "{display:block;height:0;visibility:hidden}</style>"
)


@dataclass(frozen=True)
class Preset:
    """Settings named for what they show. `note` says what to notice."""

    label: str
    note: str
    values: Mapping[str, Any] = field(default_factory=dict)


class Explorer(anywidget.AnyWidget):
    """A live figure. Leave it on the last line of a cell to show it.

    Each control is a trait, to read, set, `observe` or link to a widget.

    It is drawn by the script NAME.js, which receives `data` as JSON. The
    first preset gives every control a value; the others list what differs from
    it. It opens at the first preset, changed by `settings`. `summary` stands
    in for it wherever scripts do not run.
    """

    spec = traitlets.Dict().tag(sync=True)
    #: From English. A translated notebook sets it for all of its explorers.
    translations: ClassVar[dict[str, str]] = {}

    def __init__(
        self,
        name: str,
        summary: str,
        controls: Sequence[Control],
        presets: Sequence[Preset],
        settings: Mapping[str, Any],
        data: Mapping[str, Any] | None = None,
    ) -> None:
        self.name, self.summary = name, self._say(summary)
        self.controls = {control.name: control for control in controls}
        base = presets[0].values
        self._presets = {p.label: {**base, **p.values} for p in presets}
        start = self._encode({**base, **settings})
        spec = {
            "name": name,
            "summary": summary,
            "controls": [
                {"kind": type(control).__name__, **asdict(control)}
                for control in controls
            ],
            "presets": [
                asdict(p)
                | {
                    "id": p.label,
                    "values": self._encode(self._presets[p.label]),
                }
                for p in presets
            ],
            "prompts": [],
            "start": start,
            "data": data or {},
        }
        if taken := [key for key in start if hasattr(self, key)]:
            raise ValueError(f"a widget already has the attributes {taken}")
        traitlets.HasTraits.add_traits(
            self,
            **{c.name: Setting(c, c.decode(start[c.name])) for c in controls},
        )
        self._esm = f"export default {bundle(name, self.translations)};"
        super().__init__(spec=translated(spec, self._say))

    def _say(self, text: str) -> str:
        return self.translations.get(text, text)

    @property
    def values(self) -> dict[str, Any]:
        """Where the controls stand now. A row of numbers comes as text."""
        return {name: getattr(self, name) for name in self.controls}

    def ask(
        self,
        text: str,
        preset: str | None = None,
        /,
        answer: str = "",
        **settings: Any,
    ) -> "Explorer":
        """Add a numbered prompt, with a button that sets the scene for it.

        The scene is a preset (by default the first), changed by `settings`.
        `answer` is folded under it. Both may hold **bold**, `code`, and
        scripts such as W_f or c_{t−1}.
        """
        labels = list(self._presets)
        preset = labels[0] if preset is None else preset
        require_one_of("preset", preset, labels)
        values = self._encode(self._presets[preset] | settings)
        prompt = {"text": text, "answer": answer, "values": values}
        prompt = translated(prompt, self._say)
        self.spec = self.spec | {"prompts": [*self.spec["prompts"], prompt]}
        return self

    def showing(self, *names: str) -> "Explorer":
        """Show these controls, and fold the rest. No challenge is set."""
        for name in names:
            require_one_of("a setting", name, list(self.controls))
        self.spec = self.spec | {"shown": list(names)}
        return self

    def _encode(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values:
            require_one_of("a setting", name, list(self.controls))
        return {
            name: control.encode(values[name])
            for name, control in self.controls.items()
        }

    def markup(self, remedy: str) -> str:
        """The element that a script brings to life, with a note until then."""
        state = json.dumps(self.spec, separators=(",", ":"), allow_nan=False)
        return (
            f'<div data-explorer="{self.name}" '
            f'data-state="{html.escape(state)}"><p>'
            f"{html.escape(self.summary)} {remedy}</p></div>"
        )

    def __repr__(self) -> str:
        return self.summary

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        # Colab finds its loader for custom widgets in this metadata.
        view, metadata = super()._repr_mimebundle_() or ({}, {})
        return view | {"text/html": self.markup(self._say(REMEDY))}, metadata

    def _ipython_display_(self, **_: Any) -> None:
        """The note and the widget are two outputs, so that the note outlives
        the kernel. The script removes the note once it has drawn."""
        note, metadata = self._repr_mimebundle_()
        view = {WIDGET_VIEW: note.pop(WIDGET_VIEW)}
        note["text/html"] += _HIDE_DEAD_WIDGET
        display(note, raw=True)
        display(view, metadata=metadata, raw=True)
