"""A fair comparison: every rival at its own best setting, on several seeds."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import torch

from ..data.datasets import STORED
from ..tables import Table, table
from ..validation import require_count, require_one_of

Scores = Mapping[str, float]
CONTESTS = STORED / "contests"


@dataclass(repr=False)
class Contest:
    """What `contest` found. `runs[rival][setting]` has each seed's scores."""

    runs: dict[str, dict[float, list[dict[str, float]]]]
    better: str

    def scores(
        self, rival: str, name: str = "test", at: float | None = None
    ) -> np.ndarray:
        """(seeds,): one score of a rival, at its best setting or at `at`."""
        require_one_of("rival", rival, list(self.runs))
        setting = self.best(rival) if at is None else at
        require_one_of("at", setting, list(self.runs[rival]))
        runs = self.runs[rival][setting]
        require_one_of("name", name, list(runs[0]))
        return np.array([run[name] for run in runs])

    def best(self, rival: str) -> float:
        """The setting with the best mean on validation. Of equals, the one
        nearest to the middle of the grid."""
        require_one_of("rival", rival, list(self.runs))
        grid = sorted(self.runs[rival])
        middle = (len(grid) - 1) / 2
        inwards = sorted(grid, key=lambda s: abs(grid.index(s) - middle))
        merit = {s: self._merit(rival, "validation", s).mean() for s in grid}
        return max(inwards, key=merit.__getitem__)

    def on_edge(self, rival: str) -> bool:
        """Whether its best setting is the lowest or highest that was tried."""
        best = self.best(rival)
        return best in (min(self.runs[rival]), max(self.runs[rival]))

    def beats(self, first: str, second: str, name: str = "test") -> bool:
        """Whether every seed of one is better than every seed of the other,
        and their means differ by more than their average range."""
        a, b = self._merit(first, name), self._merit(second, name)
        if not a.min() > b.max():
            return False
        if np.isinf(b).any():  # it diverged, and has no range
            return True
        return bool(a.mean() - b.mean() > (np.ptp(a) + np.ptp(b)) / 2)

    def ties(self, first: str, second: str, name: str = "test") -> bool:
        """Whether neither beats the other."""
        pairs = (first, second), (second, first)
        return not any(self.beats(a, b, name) for a, b in pairs)

    def sweep(self, rival: str, name: str = "test") -> dict[float, np.ndarray]:
        """One score of a rival at every setting, lowest setting first."""
        require_one_of("rival", rival, list(self.runs))
        grid = sorted(self.runs[rival])
        return {s: self.scores(rival, name, s) for s in grid}

    def table(
        self,
        rivals: Iterable[str] | None = None,
        *,
        name: str = "test",
        form: str = ".3g",
        setting: str = "rate",
        heading: str = "",
        labels: Mapping[str, str] | None = None,
    ) -> Table:
        """A row for each rival: each seed, its setting, and those tried.
        `heading` says what the score is, and `labels` rewords the rivals."""
        rows = []
        for rival in self.runs if rivals is None else rivals:
            found = (f"{score:{form}}" for score in self.scores(rival, name))
            grid = sorted(self.runs[rival])
            edge = " (edge)" * (len(grid) > 2 and self.on_edge(rival))
            best = f"{self.best(rival):g}{edge}"
            tried = f"{grid[0]:g}" + f" to {grid[-1]:g}" * (len(grid) > 1)
            own, *longer = rival.partition(", 5×")
            label = (labels or {}).get(own, own) + "".join(longer)
            rows.append([label, ", ".join(found), best, tried])
        score = f"{heading or name.capitalize() + ' score'}, by seed"
        return table(["", score, f"Best {setting}", "Tried"], rows)

    def __repr__(self) -> str:
        return str(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

    def _merit(
        self, rival: str, name: str, at: float | None = None
    ) -> np.ndarray:
        """Scores with higher as better. A run that diverged is the worst."""
        sign = 1 if self.better == "higher" else -1
        merit = sign * self.scores(rival, name, at)
        return np.where(np.isfinite(merit), merit, -np.inf)


def contest(
    trial: Callable[[str, float], Scores],
    rivals: Iterable[str],
    *,
    better: str,
    grid: tuple[float, float] = (0.001, 0.1),
    seeds: Iterable[int] = (0, 1, 2),
    widen: int = 4,
) -> Contest:
    """Run `trial(rival, setting)` for every rival, setting and seed.

    The setting is usually the learning rate. It takes the values 0.001,
    0.003, 0.01 ... from one end of `grid` to the other. While a rival's best
    is at an end, the grid grows that way, by at most `widen` values.

    torch is seeded before each trial. A trial returns its scores by name:
    "validation", which chooses the setting, "test", and any others. `better`
    says whether "higher" or "lower" ones win.
    """
    require_one_of("better", better, ("higher", "lower"))
    require_count("widen", widen, least=0)
    if isinstance(rivals, str):
        raise ValueError(f"rivals must be a list of names, got {rivals!r}")
    names, seeds = list(rivals), list(seeds)
    require_count("the number of rivals", len(names))
    require_count("the number of different seeds", len(set(seeds)), least=2)
    settings = settings_in(grid)
    result = Contest({name: {} for name in names}, better)

    for rival, tried in result.runs.items():
        due = list(settings)
        while due:
            found = on_seeds(seeds, trial, rival, setting := due.pop(0))
            tried[setting] = [*map(_checked, found)]
            room = len(tried) < len(settings) + widen
            if room and not due and result.on_edge(rival):
                outwards = 1 if result.best(rival) == max(tried) else -1
                due.append(_setting(_rung(result.best(rival)) + outwards))
    return result


def load_contest(name: str) -> Contest:
    """The scores that `stored_contest` has under `name`, unchecked."""
    require_one_of("name", name, sorted(p.stem for p in CONTESTS.glob("*")))
    stored = json.loads((CONTESTS / f"{name}.json").read_bytes())
    runs = stored["runs"]
    for rival, tried in runs.items():
        runs[rival] = {float(rate): found for rate, found in tried.items()}
    return Contest(runs, stored["better"])


def on_seeds(seeds: list[int], run: Callable, *given: object) -> list:
    """`run(*given)` once for each seed."""
    found = []
    for seed in seeds:
        torch.manual_seed(seed)
        found.append(run(*given))
    return found


def settings_in(grid: tuple[float, float]) -> list[float]:
    low, high = map(_rung, grid)
    if high - low < 2:
        raise ValueError(f"grid must span a factor of 10 or more, got {grid}")
    return [_setting(rung) for rung in range(low, high + 1)]


def _setting(rung: int) -> float:
    return float(f"{3 if rung % 2 else 1}e{rung // 2}")


def _rung(setting: float) -> int:
    rung = round(2 * math.log10(setting)) if 0 < setting < math.inf else 0
    if not math.isclose(setting, _setting(rung)):
        raise ValueError(
            "each end of grid must be 1 or 3 times a power of ten, such as "
            f"0.001 or 0.03, got {setting!r}"
        )
    return rung


def _checked(scores: Scores) -> dict[str, float]:
    if not isinstance(scores, Mapping) or {"validation", "test"} - {*scores}:
        raise ValueError(
            'a trial must return {"validation": ..., "test": ...}, got '
            f"{scores!r}"
        )
    return {name: float(value) for name, value in scores.items()}
