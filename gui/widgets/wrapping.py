"""Groups of controls in a line, which go on to more lines when the width runs out."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

GAP = QSize(10, 4)


class Wrapping(QWidget):
    def __init__(self, *groups: QLayout) -> None:
        super().__init__()
        self.groups = [QWidget(self) for _ in groups]
        for group, layout in zip(self.groups, groups, strict=True):
            group.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        sizes = [group.sizeHint() for group in self.groups]
        height, x, y = max(size.height() for size in sizes), 0, 0
        for group, size in zip(self.groups, sizes, strict=True):
            if x and size.width() and x + size.width() > self.width():
                x, y = 0, y + height + GAP.height()
            group.setGeometry(x, y, size.width(), height)
            x += size.width() + GAP.width() * bool(size.width())
        self.setFixedHeight(y + height)
        self.setMinimumWidth(max(size.width() for size in sizes))
