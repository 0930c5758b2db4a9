"""What the forecasting explorer makes of a reader's own series."""

import numpy as np
import pandas as pd
import pytest
from torch import nn

from helpers import SequenceModel
from helpers.explorers.applications import explore_forecast
from helpers.tasks.forecasting import Forecasting

VALUES = 2 + np.sin(np.arange(200))


def data_for(series):
    layer = nn.LSTM(8, 2, batch_first=True)
    model = SequenceModel(layer, Forecasting(series).horizon)
    return explore_forecast(model, series).spec["data"]


@pytest.mark.parametrize(
    "frequency, wanted",
    [
        ("15min", "steps of 15 minutes"),
        ("h", "hours"),
        ("D", "days"),
        ("W", "weeks"),
        ("MS", "months"),
        ("ME", "months"),
        ("QS", "quarters"),
        ("YS", "years"),
        ("B", "steps"),
        ("500ms", "steps"),
    ],
)
def test_the_time_step_is_named_if_it_is_even(frequency, wanted):
    times = pd.date_range("1900-01-01", periods=200, freq=frequency)
    assert data_for(pd.Series(VALUES, times))["steps"] == wanted


def test_a_bare_series_has_plain_axes():
    data = data_for(pd.Series(VALUES))
    assert (data["quantity"], data["steps"]) == ("value", "steps")


@pytest.mark.parametrize("negative_at, floor", [(139, None), (140, 0)])
def test_only_the_training_part_decides_the_floor(negative_at, floor):
    series = pd.Series(VALUES, copy=True)
    series[[3, negative_at]] = np.nan, -1
    assert data_for(series)["floor"] == floor
