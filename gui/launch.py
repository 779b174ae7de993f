"""Starts the window, or says what the machine lacks. Qt itself would abort without a hint."""

import ctypes
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

QT_PACKAGES = (
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
NO_DISPLAY = (
    "There is no display to open a window on. Start it from a desktop or with ssh -X, "
    "or use the command line: fourfold report FILE"
)


def run(files: list[str]) -> int:
    try:
        platform = os.environ.get("QT_QPA_PLATFORM") or "xcb"
        uses_x11 = (
            sys.platform == "linux" and platform == "xcb" and "WAYLAND_DISPLAY" not in os.environ
        )
        if uses_x11 and not (os.environ.get("DISPLAY") and _x11_answers()):
            return _refuse(NO_DISPLAY)
        from . import app
    except (ImportError, OSError) as error:
        if not (missing := re.search(r"lib[\w.+-]+\.so[\d.]*(?=: )", str(error))):
            raise
        return _refuse(
            f"Qt needs the system library {missing[0]}. On Debian or Ubuntu, run:\n"
            f"  sudo apt-get install {QT_PACKAGES}"
        )
    if "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        # Qt's GTK theme misses a dark style that was chosen before the app started.
        os.environ.setdefault("QT_QPA_PLATFORMTHEME", "xdgdesktopportal")
    return app.run(files)


def _x11_answers() -> bool:
    """Raises OSError, naming the library, if Qt's X11 plugin cannot be loaded."""
    spec = find_spec("PySide6")
    plugin = Path((spec and spec.origin) or "").parent / "Qt/plugins/platforms/libqxcb.so"
    if plugin.exists():
        ctypes.CDLL(str(plugin))
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays connected: a bare X server resets itself when its last client leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _refuse(message: str) -> int:
    print(f"fourfold: {message}", file=sys.stderr)
    return 2
