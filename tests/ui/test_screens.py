from som_tui.ui.screens import SCREENS


def test_each_screen_is_listed_under_its_own_tab():
    assert [page_class().TAB for page_class in SCREENS.values()] == list(SCREENS)
