import pytest

from som_tui.errors import UserError
from som_tui.ui.learn.settings import SETTINGS


@pytest.mark.parametrize(
    ("text", "radius"),
    [("0", (0, 0)), ("1,5", (1.5, 1.5)), ("3 to .5", (3, 0.5)), ("3, 1", (3, 1)), ("2-0", (2, 0))],
)
def test_a_radius_is_one_number_or_two(text, radius):
    assert SETTINGS["radius"].read(text) == radius


@pytest.mark.parametrize("name", SETTINGS)
def test_a_setting_that_is_no_fit_number_is_refused(name):
    for text in ["", "-1", "nan", "inf", "1e9", "1 2 3", "²", "9" * 5000]:
        with pytest.raises(UserError, match=name):
            SETTINGS[name].read(text)
