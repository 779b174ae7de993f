"""Finds what is clipped, overlapping, faint or unnamed in a window, from what it really paints."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QRegion,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QSpinBox,
    QTabBar,
    QToolButton,
    QWidget,
)

from gui.plots.chart import Chart

READABLE = 4.5  # WCAG's contrast ratio for small text
CONTROLS = (QAbstractButton, QAbstractScrollArea, QComboBox, QLineEdit, QSpinBox, QTabBar)


class Text(NamedTuple):
    words: str
    ink: QRectF
    colour: QColor
    clip: QRectF | None


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.texts = []

    def drawTextItem(self, at, item):
        painter, words = self.painter(), item.text()
        if words.strip():
            ink = QFontMetricsF(item.font()).tightBoundingRect(words).translated(at)
            placed = painter.transform().mapRect
            clip = placed(painter.clipBoundingRect()) if painter.hasClipping() else None
            self.texts.append(Text(words, placed(ink), painter.pen().color(), clip))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = updateState = drawPixmap = drawImage = drawTiledPixmap = _ignore
    drawPath = drawPolygon = drawRects = drawLines = drawEllipse = drawPoints = _ignore


class _Recorder(QPaintDevice):
    def __init__(self, like):
        super().__init__()
        self.engine, self.like = _Engine(), like

    def paintEngine(self):
        return self.engine

    def metric(self, which):
        name = which.name
        if "Ratio" in name:
            return {"PdmDevicePixelRatio": 1, "PdmDevicePixelRatioScaled": 0x10000}.get(name, 0)
        return self.like.logicalDpiX() if "Dpi" in name else 32 if name == "PdmDepth" else 9999


def texts_of(widget):
    recorder = _Recorder(widget)
    with QPainter(recorder) as painter:
        if isinstance(widget, Chart):
            widget.paint_on(painter)
        else:
            widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.IgnoreMask)
    return recorder.engine.texts


def contrast(one, other):
    def luminance(colour):
        c = np.array(colour.getRgbF()[:3])
        linear = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722]

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def _name(widget):
    words = widget.text()[:30] if isinstance(widget, QLabel) else widget.accessibleName()
    return f"{type(widget).__name__} {words}".strip()


def _scrolls(widget):
    """Whether a scroll bar or an arrow leads to what is beyond its edge."""
    return isinstance(widget, QTabBar | QLineEdit) or widget.objectName().endswith("_viewport")


def _of_place(widget):
    parent, rect = widget.parentWidget(), widget.geometry()
    if not _scrolls(parent) and not parent.rect().contains(rect) and not rect.isEmpty():
        yield f"{_name(widget)} sticks out of {_name(parent)}"
    if isinstance(widget, QToolButton | QComboBox) and not isinstance(parent, QTabBar):
        needed = widget.minimumSizeHint()
        if widget.width() < min(needed.width(), widget.maximumWidth()) - 2:
            yield f"{_name(widget)} is squeezed"
    if isinstance(widget, QLabel) and widget.heightForWidth(widget.width()) > widget.height():
        yield f"{_name(widget)} has lost a line"
    if widget.layout():
        inside = [w for w in widget.children() if isinstance(w, QWidget) and w.isVisible()]
        for a, b in combinations(inside, 2):
            if a.geometry().intersects(b.geometry()):
                yield f"{_name(a)} overlaps {_name(b)}"


def _of_texts(widget, window, pixels, ratio):
    texts, whole = texts_of(widget), QRectF(widget.rect()).adjusted(-1, -1, 1, 1)
    in_view = QRectF(widget.visibleRegion().boundingRect())
    origin = widget.mapTo(window, QPoint())
    for text in texts:
        room = whole if text.clip is None else text.clip.adjusted(-1, -1, 1, 1)
        if not (_scrolls(widget) or (room.contains(text.ink) and whole.contains(text.ink))):
            yield f"“{text.words}” is clipped in {_name(widget)}"
        selected = isinstance(widget, QLineEdit) and widget.hasSelectedText()
        if (
            widget.isEnabled()
            and not selected
            and in_view.contains(text.ink)
            and room.contains(text.ink)
        ):
            box = text.ink.translated(origin).adjusted(-1, -1, 1, 1)
            left, top, right, bottom = (max(round(v * ratio), 0) for v in box.getCoords())
            colours, counts = np.unique(pixels[top:bottom, left:right], return_counts=True)
            counts[colours == text.colour.rgb()] = 0
            ground = QColor.fromRgb(int(colours[counts.argmax()]))
            if contrast(text.colour, ground) < READABLE:
                yield f"“{text.words}” is faint: {text.colour.name()} on {ground.name()}"
    corners = np.array([t.ink.adjusted(1, 1, -1, -1).getCoords() for t in texts]).reshape(-1, 4)
    meets = (corners[:, None, :2] < corners[None, :, 2:]).all(2)
    for a, b in zip(*np.nonzero(np.triu(meets & meets.T, 1)), strict=True):
        if texts[a][:2] != texts[b][:2]:  # a selection paints its text twice
            yield f"“{texts[a].words}” overlaps “{texts[b].words}” in {_name(widget)}"


def _is_unnamed(widget):
    is_qts_own = isinstance(widget, QHeaderView) or isinstance(widget.window(), QFileDialog)
    if is_qts_own or not isinstance(widget, CONTROLS):
        return False
    inner = isinstance(widget.parent(), CONTROLS) or widget.focusPolicy() == Qt.FocusPolicy.NoFocus
    worded = isinstance(widget, QAbstractButton) and widget.text()
    return not (inner or worded or widget.accessibleName())


def faults(window):
    image = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    found = []
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and widget.window() is window:
            found += _of_place(widget)
            found += [f"{_name(widget)} has no accessible name"] * _is_unnamed(widget)
            if not isinstance(widget.parent(), Chart):
                found += _of_texts(widget, window, pixels, image.devicePixelRatio())
    return sorted(set(found))
