"""Dragon King from photos of the loose tiles. It needs the extra `photo`, loaded on first use."""

from tabletop.solver.dragon.photo.answer import Assembly, Doubt, HalfPicture, SeenTile
from tabletop.solver.dragon.photo.corrections import (
    AddTile,
    Correction,
    MergeGroups,
    MoveTile,
    PairGroups,
    RemoveTile,
    SetLabel,
)
from tabletop.solver.dragon.photo.photos import Photo, load_photo
from tabletop.solver.dragon.photo.solving import assemble, correct

__all__ = [
    "AddTile",
    "Assembly",
    "Correction",
    "Doubt",
    "HalfPicture",
    "MergeGroups",
    "MoveTile",
    "PairGroups",
    "Photo",
    "RemoveTile",
    "SeenTile",
    "SetLabel",
    "assemble",
    "correct",
    "load_photo",
]
