import pytest

from ..browser.conftest import chromium_path


@pytest.mark.parametrize("ci, outcome", [("true", "Failed"), ("", "Skipped")])
def test_a_missing_browser_is_named_and_fails_under_ci(
    ci, outcome, monkeypatch
):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("BOOK_BROWSER", "no-such-browser")
    with pytest.raises(
        BaseException, match="apt-get install chromium"
    ) as stop:
        chromium_path()
    assert stop.typename == outcome
