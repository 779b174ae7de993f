"""Colours, fonts and icons. Blue is for correct cells and orange for errors, in every theme."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

ICONS = Path(__file__).resolve().parents[1] / "resources" / "icons"


@dataclass(frozen=True)
class Theme:
    window: str
    panel: str
    line: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    error: str  # cells off the diagonal
    warning: str  # text
    series: tuple[str, ...]  # after Okabe and Ito, for colour blindness

    def of_series(self, index: int) -> str:
        return self.series[index % len(self.series)]

    def tint(self, colour: str, strength: float) -> QColor:
        """A colour thinned with the panel's."""
        (r, g, b), (red, green, blue) = rgb(self.panel), rgb(colour)
        return QColor(
            int(r + (red - r) * strength),
            int(g + (green - g) * strength),
            int(b + (blue - b) * strength),
        )


@cache
def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


LIGHT = Theme(
    window="#f2f4f7",
    panel="#ffffff",
    line="#d9dee5",
    text="#1b2330",
    quiet="#5d6879",
    accent="#1f63c6",
    on_accent="#ffffff",
    error="#e06f14",
    warning="#b3380b",
    series=("#1f63c6", "#d55e00", "#008a65", "#b8559a", "#a87700", "#3a9bd1", "#555555", "#7b52c7"),
)
DARK = Theme(
    window="#16191f",
    panel="#20242c",
    line="#373e4a",
    text="#e8ebf0",
    quiet="#a0aaba",
    accent="#62a3f7",
    on_accent="#0e1420",
    error="#f08b3a",
    warning="#ffa277",
    series=("#62a3f7", "#f5924a", "#36c79c", "#e58cc6", "#e6c04a", "#8fdcf5", "#bbbbbb", "#b195f2"),
)
PAPER = replace(LIGHT, text="#000000", quiet="#333333", line="#dddddd")

COMPACT = "QTabBar::tab { padding: 3px 6px; } QMenuBar { padding: 2px 0; }"  # for a small window

_current = LIGHT


def current() -> Theme:
    return _current


def apply(choice: str) -> None:
    """Switch to "light", "dark" or "system"."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    if wanted is _current and app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    _current = wanted
    app.setPalette(_palette(wanted))
    app.setStyleSheet(_style_sheet(wanted))


def _palette(t: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(t.panel if t is LIGHT else t.line), QColor(t.window))
    for roles, colour in (
        ((role.Base, role.AlternateBase, role.ToolTipBase), t.panel),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), t.text),
        ((role.Highlight, role.Link, role.Accent), t.accent),
        ((role.HighlightedText,), t.on_accent),
        ((role.PlaceholderText,), t.quiet),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, t.tint(t.quiet, 0.6))
    return palette


def _style_sheet(t: Theme) -> str:
    hover, handle = t.tint(t.accent, 0.12).name(), t.tint(t.quiet, 0.45).name()
    arrows = ("up", "down", "left", "right")
    up, down, left, right = ((ICONS / f"{name}.svg").as_posix() for name in arrows)
    return f"""
    #panel {{ background: {t.panel}; border: 1px solid {t.line}; border-radius: 8px; }}
    #panel[ringed="true"] {{ border-color: {t.accent}; }}
    #banner {{ background: {hover}; border-radius: 6px; }}
    #banner[problem="true"] {{ background: {t.tint(t.error, 0.2).name()}; }}
    #readout {{ background: {t.panel}; border: 1px solid {t.line}; padding: 3px; }}
    #quiet {{ color: {t.quiet}; }}
    #warning {{ color: {t.warning}; }}
    QToolBar {{ border: none; background: {t.window}; spacing: 2px; padding: 2px 8px; }}
    QToolBar::separator {{ background: {t.line}; width: 1px; margin: 6px; }}
    QMenuBar {{ background: {t.window}; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 6px; }}
    QToolButton:hover, QToolButton:pressed {{ background: {hover}; }}
    QToolButton::menu-indicator {{ image: none; width: 0; }}
    QToolButton#link {{ color: {t.accent}; padding: 3px 14px 3px 0; }}
    QToolButton#link:hover {{ background: none; text-decoration: underline; }}
    QToolButton#outlined {{ border-color: {t.line}; }}
    QToolButton:focus, QToolButton#outlined:focus {{ border-color: {t.accent}; }}
    QToolButton#primary {{ background: {t.accent}; color: {t.on_accent}; padding: 3px 12px; }}
    QToolButton#primary:disabled {{ background: {t.line}; color: {t.quiet}; }}
    QTabBar {{ qproperty-drawBase: 0; }}
    QTabBar::tab {{ padding: 6px 10px; color: {t.quiet}; border-bottom: 2px solid transparent; }}
    QTabBar::tab:hover {{ color: {t.text}; }}
    QTabBar::tab:selected {{ color: {t.text}; border-bottom-color: {t.accent}; }}
    #switch::tab {{ padding: 3px 9px; margin: 1px 2px 1px 0; border: none; border-radius: 5px; }}
    #switch::tab:!selected {{ color: {t.text}; background: {t.tint(t.quiet, 0.2).name()}; }}
    #switch::tab:selected {{ color: {t.on_accent}; background: {t.accent}; }}
    QTabBar QToolButton {{ background: {t.panel}; padding: 0; }}
    QToolBar QTabBar QToolButton {{ background: {t.window}; }}
    QFileDialog {{
        filedialog-parent-directory-icon: url("{up}");
        backward-icon: url("{left}"); forward-icon: url("{right}");
    }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QLineEdit, QComboBox, QSpinBox, QPushButton {{
        background: {t.panel}; border: 1px solid {handle}; border-radius: 4px; padding: 2px 4px;
    }}
    QLineEdit:focus, QComboBox:focus, QSpinBox:focus, QPushButton:focus {{
        border-color: {t.accent};
    }}
    QComboBox {{ padding-left: 7px; combobox-popup: 0; }}
    QComboBox QAbstractItemView {{
        background: {t.panel}; border: 1px solid {handle}; outline: none; padding: 2px;
        selection-background-color: {t.accent}; selection-color: {t.on_accent};
    }}
    QComboBox::drop-down {{ border: none; width: 20px; }}
    QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: 18px; }}
    QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url("{down}"); width: 10px; }}
    QSpinBox::up-arrow {{ image: url("{up}"); width: 10px; }}
    QPushButton {{ padding: 4px 14px; min-width: 52px; }}
    QPushButton:hover {{ background: {hover}; }}
    QPushButton:default:enabled {{
        background: {t.accent}; border-color: {t.accent}; color: {t.on_accent};
    }}
    QSplitter::handle {{ background: transparent; }}
    QToolTip {{ color: {t.text}; background: {t.panel}; border: 1px solid {t.line}; }}
    QScrollBar {{ background: {t.panel}; }}
    QScrollBar:vertical {{ width: 11px; }}
    QScrollBar:horizontal {{ height: 11px; }}
    QScrollBar::handle {{ background: {handle}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QAbstractScrollArea::corner {{ background: {t.panel}; border: none; }}
    QTableCornerButton::section {{ background: {t.panel}; border: none; }}
    """


@cache
def font(scale: float = 1.0, bold: bool = False) -> QFont:
    """The application's font with digits of equal width. Sized in pixels, as figures need."""
    made = QFont(QApplication.font())
    made.setPixelSize(round(QFontInfo(made).pixelSize() * scale))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setFeature(QFont.Tag("tnum"), 1)
    return made


@lru_cache(4096)
def advance(words: str, scale: float = 1.0, bold: bool = False) -> int:
    """The width of some words in `font`."""
    return QFontMetrics(font(scale, bold)).horizontalAdvance(words[:200])


def icon(name: str, colour: str | None = None) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_text(encoding="utf-8")
    made = QIcon()
    faded = _current.tint(_current.quiet, 0.6).name()
    for mode, ink in ((QIcon.Mode.Normal, colour or _current.text), (QIcon.Mode.Disabled, faded)):
        pixmap = QPixmap(72, 72)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(drawing.replace("currentColor", ink).encode()).render(painter)
        made.addPixmap(pixmap, mode)
    return made


def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(6, 6, 20, 20)
    return QIcon(pixmap)


def app_icon() -> QIcon:
    return QIcon(str(ICONS / "fourfold.svg"))
