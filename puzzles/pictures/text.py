"""Text that is safe to show, and the terminal that it is shown on."""

import re
from dataclasses import dataclass

# Control characters, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line of text, with anything that a terminal or XML would act on spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


@dataclass(frozen=True)
class Terminal:
    """Where a picture of text will be printed."""

    columns: int | None = None
    """The width to keep within where the picture can; None for any width."""
    encoding: str = "utf-8"

    @property
    def has_unicode(self) -> bool:
        """Whether pictures may use box-drawing characters."""
        return self.encoding.lower().startswith("utf")


ANY_TERMINAL = Terminal()
