import re


def test_no_two_commands_share_a_shortcut(app):
    keys = [key.toString() for a in app.window.menus.actions.values() for key in a.shortcuts()]
    assert len(keys) == len(set(keys))


def test_no_two_entries_of_a_menu_share_a_letter(app):
    for menu in (app.window.menuBar(), *app.window.menus.menus.values()):
        letters = re.findall(r"&(\w)", " ".join(a.text().lower() for a in menu.actions()))
        assert sorted(letters) == sorted(set(letters))


def test_every_command_is_answered(app):
    assert app.window.menus.actions.keys() <= app.store._answers.keys()


def test_f6_rings_the_pane_that_it_reaches(scored):
    panes = scored.window.panes.folding.panes
    for expected in (["Plots"], ["Tables"], ["Notes"], []):
        scored.press("F6")
        assert [name for name, pane in panes.items() if pane.property("ringed")] == expected
