import pytest
from rich.cells import cell_len

from som_tui.ui.text import short_name, shortened


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Press Start Regular", "Press Sta…"),
        ("Jersey Regular", "Jersey"),
        ("Helvetica 6x10", "Helve…6x10"),
        ("writer-0012", "write…0012"),
        ("5x7 light #11", "5x7 li…#11"),
    ],
)
def test_a_name_keeps_its_start_and_its_number(name, shown):
    assert shortened(short_name(name), 10) == shown


@pytest.mark.parametrize("name", ["日本語のフォント 12", "a\x1b[2J" * 3, "1234567890123"])
def test_a_shortened_name_fits_any_width(name):
    assert all(cell_len(shortened(name, width)) <= width for width in range(16))
