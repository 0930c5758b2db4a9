"""What a reader can move. `js/engine/panel.js` draws each kind."""

import math
from dataclasses import dataclass, field
from typing import Any

import traitlets

from ...validation import require_between, require_one_of


@dataclass(frozen=True)
class Control:
    """`name` is its key in the explorer's values, and the name of its trait.

    Controls with the same `group` sit together under that heading. `colour`
    is a key of COLOURS.
    """

    name: str
    label: str
    group: str = field(default="", kw_only=True)
    colour: str = field(default="ink", kw_only=True)

    def settle(self, value: Any) -> Any:
        """Check a value, and return it in the form that Python holds."""
        raise NotImplementedError

    def encode(self, value: Any) -> Any:
        """Check a value, and return it in the form that the page holds."""
        return self.settle(value)

    def decode(self, value: Any) -> Any:
        return value


class Setting(traitlets.TraitType):
    """A control's synced trait. Every value passes through `validate`,
    whether Python, a link or the browser set it."""

    def __init__(self, control: Control, value: Any) -> None:
        super().__init__(value)
        self.control = control
        self.tag(
            sync=True,
            to_json=lambda value, _: control.encode(value),
            from_json=lambda value, _: control.decode(value),
        )

    def validate(self, _: Any, value: Any) -> Any:
        try:
            return self.control.settle(value)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None


@dataclass(frozen=True)
class Slider(Control):
    low: float
    high: float
    step: float

    def settle(self, value: Any) -> float:
        """The nearest notch: an int, if the step is one."""
        if isinstance(value, float):
            value = round(value, 7)  # stock sliders send 6.000000000000001
        require_between(self.name, value, self.low, self.high)
        notch = math.floor((value - self.low) / self.step + 0.5 + 1e-6)
        return round(self.low + notch * self.step, 9)

    def encode(self, value: Any) -> float:
        """A declared value is not moved: it has to be on a notch."""
        nearest = self.settle(value)
        if abs(nearest - value) > 1e-5 * self.step:
            raise ValueError(
                f"{self.name} must be {self.low:g} plus a multiple of "
                f"{self.step:g}, got {value!r}"
            )
        return nearest


@dataclass(frozen=True)
class Choice(Control):
    """Python holds the option, and the page its index.

    An option is an id, which code and links use. The reader sees its label,
    which is the same unless `labels` gives others.
    """

    options: tuple[str, ...]
    labels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", self.labels or self.options)

    def settle(self, value: Any) -> str:
        require_one_of(self.name, value, self.options)
        return value

    def encode(self, value: Any) -> int:
        return self.options.index(self.settle(value))

    def decode(self, value: Any) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Toggle(Control):
    def settle(self, value: Any) -> bool:
        require_one_of(self.name, value, (True, False))
        return bool(value)


@dataclass(frozen=True)
class Numbers(Control):
    """A row of at most `count` numbers from `low` to `high`.

    It is held as text, with spaces between the numbers. The script receives
    `count` of them, filled up with zeros.
    """

    low: float
    high: float
    count: int

    def settle(self, value: Any) -> str:
        if isinstance(value, str):
            try:
                value = [float(word) for word in value.split()] or [0]
            except ValueError:
                raise ValueError(
                    f"{self.name} must be numbers with spaces between them, "
                    f"got {value!r}"
                ) from None
        if not hasattr(value, "__len__") or not 0 < len(value) <= self.count:
            raise ValueError(
                f"{self.name} must be a list of 1 to {self.count} numbers"
            )
        for number in value:
            require_between(
                f"each of {self.name}", number, self.low, self.high
            )
        return " ".join(f"{number:g}" for number in value)


@dataclass(frozen=True)
class Text(Control):
    """Anything that the reader types, up to `most` characters."""

    most: int

    def settle(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.most:
            raise ValueError(
                f"{self.name} must be text of at most {self.most} characters"
            )
        return value
