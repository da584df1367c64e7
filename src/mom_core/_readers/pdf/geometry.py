"""Where things are on a PDF's page, once it is turned so that its text is upright."""

import math
from collections import Counter
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw

_SAMPLED_CHARACTERS = 50
"""The direction of a page's text is judged on this many characters, spread evenly over it."""


class Box(NamedTuple):
    """A rectangle, in points from the bottom left corner."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return (self.right - self.left) * self.height

    def turned(self, degrees: int) -> "Box":
        """The same box, turned clockwise about the origin by a multiple of 90 degrees."""
        box = self
        for _ in range(degrees // 90):
            box = Box(left=box.bottom, bottom=-box.right, right=box.top, top=-box.left)
        return box


def upright_rotation(characters: pypdfium2.PdfTextPage) -> int:
    """The clockwise turn, in degrees, that sets most of a page's text upright.

    The page's own rotation does not tell, because text can also be shown on its side.
    """
    count = characters.count_chars()
    votes: Counter[int] = Counter()
    for index in range(0, count, count // _SAMPLED_CHARACTERS + 1):
        # The spaces and line ends that PDFium adds have no direction.
        if not pypdfium2.raw.FPDFText_IsGenerated(characters, index):
            clockwise = math.degrees(pypdfium2.raw.FPDFText_GetCharAngle(characters, index))
            votes[round(-clockwise / 90) % 4 * 90] += 1
    return max(votes, key=lambda degrees: votes[degrees], default=0)


def share_of_pictures(page: pypdfium2.PdfPage) -> float:
    """How much of a page its pictures cover. They are added up, as some scanners cut strips."""
    pictures = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    covered = sum(_box_on_page(picture).area for picture in pictures)
    return covered / max(Box(*page.get_bbox()).area, 1)


def _box_on_page(picture: pypdfium2.PdfObject) -> Box:
    """A picture may be inside groups, each of which moves and scales what it holds."""
    bounds = picture.get_bounds()
    group = picture.container
    while group is not None:
        bounds = group.get_matrix().on_rect(*bounds)
        group = group.container
    return Box(*bounds)
