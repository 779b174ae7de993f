"""A plot on screen: dragging the threshold, zooming, and the read-out under the pointer."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QMenu

from engine import edits

from .. import theme
from ..store import Store
from ..widgets.threshold import step_threshold
from ..widgets.view import View, button, column, label
from .chart import Chart
from .marks import Frame, Handle, Span
from .plot import AlongScores, Plot, Scene

Key = Qt.Key
REACH = 14  # pixels
STEPS: dict[int, int] = {
    Key.Key_Right: 1,
    Key.Key_Up: 1,
    Key.Key_Left: -1,
    Key.Key_Down: -1,
    Key.Key_PageUp: 10,
    Key.Key_PageDown: -10,
}
ZOOMS: dict[int, float] = {Key.Key_Plus: 0.7, Key.Key_Equal: 0.7, Key.Key_Minus: 1 / 0.7}


class PlotView(View):
    def __init__(self, store: Store, plot: Plot) -> None:
        super().__init__(store)
        self.plot = plot
        self.zoom: Frame | None = None
        self.canvas = _Canvas(self)
        self.setLayout(column(self.canvas))
        self.setFocusProxy(self.canvas)
        self.reset = button("Reset zoom", self.reset_zoom)
        self.readout = label()
        self.readout.setObjectName("readout")
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for floating in (self.reset, self.readout):
            floating.setParent(self)
            floating.hide()
        self._shown: object = None  # the key of the scene on the canvas

    @property
    def is_current(self) -> bool:
        return self.plot.applies(self.store.report) and self._shown == self.plot.key(
            self.store.report
        )

    def refresh(self) -> None:
        report, colours, zoom = self.store.report, theme.current(), self.zoom
        if not (self.isVisible() and self.plot.applies(report)):
            return
        key = self.plot.key(report)

        def show(scene: Scene) -> None:
            rescaled = (scene.x, scene.y) != (self.canvas.content.x, self.canvas.content.y)
            self._shown = key
            self.canvas.show_scene(scene, colours)
            if rescaled and zoom:
                self.reset_zoom()
            self.show_overlay()

        self.compute(
            (key, colours, zoom),
            lambda: self.plot.scene(report, colours, zoom),
            show,
            lambda _: None,
        )
        self.show_overlay()

    def show_overlay(self) -> None:
        store, canvas = self.store, self.canvas
        if self.is_current:
            canvas.show_overlay(
                self.plot.overlay(
                    store.report, canvas.colours, canvas.content, canvas.frame, store.selection
                )
            )
        else:
            canvas.show_overlay([])

    def look_at(self, x: Span, y: Span) -> None:
        """Within the whole plot, and no closer than the numbers can show."""
        scene = self.canvas.content
        x, y = (
            _within(x, scene.x),
            scene.y if isinstance(self.plot, AlongScores) else _within(y, scene.y),
        )
        self.canvas.look_at(x, y)
        self.readout.hide()
        self.zoom = None if (x, y) == (scene.x, scene.y) else Frame(x, y, 1, 1)
        self.reset.adjustSize()
        self.reset.move(self.width() - self.reset.width(), self.height() - self.reset.height())
        self.reset.setVisible(self.zoom is not None)
        self.refresh()

    def reset_zoom(self) -> None:
        self.look_at(self.canvas.content.x, self.canvas.content.y)

    def zoom_by(self, factor: float, at: QPointF) -> None:
        frame = self.canvas.frame
        x, y = (
            (c + (s[0] - c) * factor, c + (s[1] - c) * factor)
            for s, c in zip((frame.x, frame.y), frame.data(at), strict=True)
        )
        self.look_at(x, y)


def _within(span: Span, whole: Span) -> Span:
    size = whole[1] - whole[0]
    start, length = (span[0] - whole[0]) / size, max((span[1] - span[0]) / size, 1e-6)
    if length > 1 - 1e-9:
        return whole
    start = min(max(start, 0), 1 - length)
    return whole[0] + start * size, whole[0] + (start + length) * size


class _Canvas(Chart):
    def __init__(self, view: PlotView) -> None:
        super().__init__(view.plot.square, cached=True)
        self.view, self.store = view, view.store
        self._dragging = False
        self._grabbed: tuple[QPointF, Frame] | None = None  # for panning
        self.setAccessibleName(f"{view.plot.title} plot")
        self.setAccessibleDescription(
            "Arrow keys move the threshold, plus and minus zoom, 0 resets."
        )
        self.setMinimumSize(100, 130)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def _inside(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() - self.still.pos()

    def handle(self) -> QPointF | None:
        """Where the threshold's handle is, within the axes."""
        found = next((mark for mark in self.moving.marks if isinstance(mark, Handle)), None)
        return QPointF(*map(float, self.frame.pixels(found.x, found.y))) if found else None

    def _takes_threshold(self, at: QPointF) -> bool:
        """Anywhere in the whole plot. When zoomed, only near the handle, and the rest pans."""
        if self.store.shown.cut is None or not self.view.is_current:
            return False
        if self.view.plot.threshold_at(self.store.shown.cut, self.content, self.frame, at) is None:
            return False
        if self.view.zoom is None or (handle := self.handle()) is None:
            return self.still.rect.adjusted(-REACH, -REACH, REACH, REACH).contains(at)
        along = isinstance(self.view.plot, AlongScores)
        return abs(handle.x() - at.x()) < REACH and (along or abs(handle.y() - at.y()) < REACH)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, left = self._inside(event), event.button() == Qt.MouseButton.LeftButton
        self.view.readout.hide()
        if left and self._takes_threshold(at):
            self.store.commit()
            self._dragging, handle = True, self.handle()
            if handle is None or (handle - at).manhattanLength() > 8:  # taking hold moves nothing
                self._drag(at)
        elif event.button() != Qt.MouseButton.RightButton:
            self._grabbed = at, self.frame

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.view.reset_zoom() if self.view.zoom else self.mousePressEvent(event)

    def _drag(self, at: QPointF) -> None:
        cut = self.store.shown.cut
        threshold = self.view.plot.threshold_at(cut, self.content, self.frame, at) if cut else None
        if cut and threshold is not None and threshold != cut.threshold:
            self.store.preview("Drag the Threshold", lambda d: edits.set_threshold(d, threshold))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._inside(event)
        if self._dragging:
            self._drag(at)
        elif self._grabbed:
            start, frame = self._grabbed
            x, y = (then - now for then, now in zip(frame.data(start), frame.data(at), strict=True))
            self.view.look_at((frame.x[0] + x, frame.x[1] + x), (frame.y[0] + y, frame.y[1] + y))
        else:
            self._hover(at, event.position())

    def _hover(self, at: QPointF, pointer: QPointF) -> None:
        view, inside = self.view, self.still.rect.contains(at) and self.view.is_current
        words = view.plot.readout(self.store.report, self.content, self.frame, at) if inside else ""
        self.viewport().setCursor(
            Qt.CursorShape.OpenHandCursor
            if self._takes_threshold(at)
            else Qt.CursorShape.ArrowCursor
        )
        view.readout.setText(words)
        view.readout.adjustSize()
        size = view.readout.size()
        x = (
            pointer.x() + 16
            if pointer.x() + 16 + size.width() < self.width()
            else pointer.x() - 12 - size.width()
        )
        view.readout.move(int(max(x, 0)), int(min(pointer.y() + 16, self.height() - size.height())))
        view.readout.setVisible(bool(words))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, grabbed = self._inside(event), self._grabbed
        self._dragging, self._grabbed = False, None
        self.store.commit()
        clicked = grabbed is not None and (grabbed[0] - at).manhattanLength() < 4
        if clicked and (cell := self.view.plot.cell_at(self.store.report, self.frame, at)):
            self.store.select(cell=cell)

    def leaveEvent(self, event: QEvent) -> None:
        self.view.readout.hide()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.view.zoom_by(0.998 ** event.angleDelta().y(), self._inside(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cut = event.key(), self.store.shown.cut
        if key in STEPS and cut is not None:
            # Along a curve, right and up mean more cases called positive.
            along = isinstance(self.view.plot, AlongScores)
            step_threshold(self.store, STEPS[key] * (1 if along else -int(cut.ranking.sign)))
        elif key in ZOOMS:
            self.view.zoom_by(ZOOMS[key], self.handle() or self.still.rect.center())
        elif key in (Key.Key_0, Key.Key_Home):
            self.view.reset_zoom()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "view" in self.__dict__ and "_shown" in self.view.__dict__:
            self.view.show_overlay()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.setFocus()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy Figure", lambda: self.store.ask("copy figure"))
        menu.addAction("Export Figure…", lambda: self.store.ask("export figure"))
        menu.addAction("Reset Zoom", self.view.reset_zoom).setEnabled(self.view.zoom is not None)
        menu.popup(event.globalPos())
