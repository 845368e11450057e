"""What gives a value its picture in a notebook."""

from abc import ABC, abstractmethod


class Drawable(ABC):
    @abstractmethod
    def to_svg(self) -> str:
        """The picture, as SVG text."""

    def _repr_svg_(self) -> str | None:
        return self.to_svg()
