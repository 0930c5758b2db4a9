"""The controls, presets and data of forecast.js."""

from typing import Any

import numpy as np
import pandas as pd
import torch

from ...data.datasets import load_bicycles
from ...data.networks import stored_model
from ...nets.models import SequenceModel
from ...tasks.forecasting import Forecasting, as_learned
from ..engine.controls import Slider
from ..engine.explorer import Explorer, Preset
from ..engine.packing import pack_network

MOST_ORIGINS = 336
MONTHS = dict(years=12, quarters=3, months=1)
SECONDS = dict(weeks=604_800, days=86_400, hours=3600, minutes=60, seconds=1)


def explore_bicycles(**settings: Any) -> Explorer:
    """The stored forecaster, on two held-out weeks of bicycle hires."""
    series = load_bicycles().rename("hires per hour")
    first = series.index.get_indexer(pd.DatetimeIndex(["2012-11-12"]))[0]
    moments = [
        (
            "A working day",
            "Two rush hours are coming, and the network knows it.",
            52,
        ),
        (
            "The weekend",
            "The shape changes, though Thursday and Friday gave no hint.",
            119,
        ),
        (
            "Thanksgiving",
            "Nothing in the inputs says that tomorrow is a holiday.",
            239,
        ),
    ]
    model = stored_model("forecaster", "LSTM")
    return _explorer(model, series, int(first), moments, settings)


def explore_forecast(
    model: SequenceModel, series: pd.Series, **settings: Any
) -> Explorer:
    """A trained forecaster, on the start of the series' test part.

    If the training part is never negative, forecasts stop at zero.
    """
    first = int(Forecasting(series).test[0])
    moments = [
        ("Held out", "The network was trained on earlier values only.", 0)
    ]
    return _explorer(model, series, first, moments, settings)


def _steps_in_words(index: pd.Index) -> str:
    """Such as "hours" or "steps of 15 minutes". Uneven ones are "steps"."""
    if not isinstance(index, pd.DatetimeIndex):
        return "steps"
    months = np.diff(12 * index.year + index.month)
    seconds = (index[1:] - index[:-1]).total_seconds().to_numpy()
    for gaps, sizes in [(months, MONTHS), (seconds, SECONDS)]:
        if gaps.min() == gaps.max() > 0:
            for unit, size in sizes.items():
                count, rest = divmod(gaps[0], size)
                if not rest:
                    return f"steps of {count:g} {unit}" if count > 1 else unit
    return "steps"


def _explorer(
    model: SequenceModel,
    series: pd.Series,
    first: int,
    moments: list[tuple[str, str, int]],
    settings: dict[str, Any],
) -> Explorer:
    problem = as_learned(model, Forecasting(series))
    origins = problem.test[problem.test >= first][:MOST_ORIGINS]
    offset = first - problem.window - problem.long + 1
    shown = slice(offset, int(origins[-1]) + problem.horizon + 1)
    trained_on = problem.actual[: problem.validation[0] + 1]
    times = series.index[shown]
    if isinstance(times, pd.DatetimeIndex):
        times = times.strftime("%a %d %b %Y, %H:%M")
    data = pack_network(model) | {
        "known": problem.known[shown].tolist(),
        "clock": [round(t, 4) for t in problem.clock[shown].tolist()],
        "missing": problem.actual[shown].isnan().nonzero().flatten().tolist(),
        "scales": [  # rounded, so that every processor stores the same text
            [float(f"{value:.10g}") for value in pair]
            for pair in torch.cat(problem.scale(origins), dim=1).tolist()
        ],
        "times": list(map(str, times)),
        "quantity": "value" if series.name is None else str(series.name),
        "steps": _steps_in_words(series.index),
        "floor": None if (trained_on < 0).any() else 0,
        "first": first - offset,
        "offset": offset,
        **{
            k: getattr(problem, k)
            for k in ("window", "horizon", "short", "long")
        },
    }
    controls = [
        Slider("origin", "origin", 0, len(origins) - 1, 1),
        Slider("horizon", "horizon", 1, problem.horizon, 1),
    ]
    presets = [
        Preset(label, note, {"origin": origin, "horizon": problem.horizon})
        for label, note, origin in moments
    ]
    summary = (
        "A trained LSTM's forecast from any moment, beside what happened."
    )
    return Explorer("forecast", summary, controls, presets, settings, data)
