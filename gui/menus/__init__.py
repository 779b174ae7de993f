"""Every command: its menu, its name, its keys and when it is available. One file a menu."""

from PySide6.QtWidgets import QMainWindow

from ..exports import Exports
from ..files import Files
from ..store import Store
from .bar import MenuBar
from .edit import edit_menu
from .file import examples_menu, file_menu
from .help import help_menu
from .matrix import matrix_menu
from .model import model_menu
from .threshold import threshold_menu
from .view import view_menu


def menu_bar(window: QMainWindow, store: Store, files: Files, exports: Exports) -> MenuBar:
    menus = [
        file_menu(window, store, files, exports),
        edit_menu(store, files, exports),
        matrix_menu(window, store),
        threshold_menu(store),
        model_menu(window, store, files),
        view_menu(window, store),
        examples_menu(files),
        help_menu(window, store),
    ]
    return MenuBar(window, store, menus)
