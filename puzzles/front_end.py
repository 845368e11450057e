"""What a front end needs beside the games: safe text, wording, and files written whole."""

from tabletop.puzzles.errors import quoted, unknown
from tabletop.puzzles.files import atomic_writer, discard_drafts, write_bytes, write_text
from tabletop.puzzles.pictures.text import Terminal, printable
from tabletop.puzzles.text import as_typed, decode_document
from tabletop.puzzles.words import counted, listed

__all__ = [
    "Terminal",
    "as_typed",
    "atomic_writer",
    "counted",
    "decode_document",
    "discard_drafts",
    "listed",
    "printable",
    "quoted",
    "unknown",
    "write_bytes",
    "write_text",
]
