"""A GIF's 255 colours, chosen as its frames arrive.

Pillow's own choice either tints the backgrounds or changes from frame to frame, so that every
frame has to be stored whole. Here a colour keeps its place, and only what moved is stored.
"""

import numpy as np

from perceptron_core.arrays import Ints

MOST_COLOURS = 255  # the last place is for "as in the frame before"
WORTH_A_PLACE = 3000  # the squared error that a colour would leave, summed over its pixels


class Palette:
    def __init__(self) -> None:
        self.colours: list[Ints] = []
        self._places = np.full(1 << 24, MOST_COLOURS, np.uint8)

    def places_of(self, pixels: Ints) -> Ints:
        """`pixels` are 0xRRGGBB."""
        self._meet(*np.unique(pixels[self._places[pixels] == MOST_COLOURS], return_counts=True))
        places: Ints = self._places[pixels]
        return places

    def _meet(self, codes: Ints, counts: Ints) -> None:
        if not len(codes):
            return
        new = (codes[:, None] >> [16, 8, 0]) & 255
        errors = np.full(len(codes), 1 << 20)
        room = (len(self.colours) + MOST_COLOURS + 1) // 2  # half is left for later frames
        for place in range(room):
            if place == len(self.colours):
                harm = errors * counts
                if harm.max() < WORTH_A_PLACE:
                    return
                self.colours.append(new[harm.argmax()])
            gaps = np.square(new - self.colours[place]).sum(axis=1)
            self._places[codes[gaps < errors]] = place
            errors = np.minimum(errors, gaps)
