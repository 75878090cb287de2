"""Colours by number, and what each number looks like in a theme and on a kind of terminal."""

import math
from enum import IntEnum
from functools import cache

from probtui.model.layers import Role

LEVELS = 16
RGB = tuple[int, int, int]


class Ink(IntEnum):
    PAGE = 0
    PANEL = 1
    SELECTED = 2
    FAINT = 3
    DIM = 4
    TEXT = 5
    ACCENT = 6
    GOOD = 7
    BAD = 8


FIRST_ROLE = len(Ink)
FIRST_TINT = FIRST_ROLE + len(Role)

# In the order of Ink, then of Role. The roles follow Okabe and Ito's colour-blind-safe hues.
THEMES = {
    "dark": "14171c 1e232b 2d3644 59626f 9aa4b2 e3e7ed 5fb8f0 4fd1a1 ff8a70 "
    "5fb8f0 f0aa30 3fcf9f a0a8b4 cf94e0 ff7a5c f2e45c",
    "light": "fcfcfa eef0f2 d8e4f2 a4abb5 5c6572 1c2128 0a66b0 0a7a55 b83a12 "
    "0a6fbd b06a00 05855f 6d7580 9447ad c7431a 5c5200",
}
INDEXED = {
    "dark": (233, 235, 237, 241, 247, 254, 75, 79, 209, 75, 214, 43, 248, 177, 203, 227),
    "light": (231, 255, 189, 248, 241, 234, 25, 29, 160, 25, 130, 29, 243, 91, 160, 58),
}
# The nearest of 256 colours to a dark tint is a grey, so each role's ramp is chosen by hand.
INDEXED_TINTS = {
    "dark": ((234, 235, 237, 24, 24, 25, 31, 32), (234, 236, 58, 58, 94, 94, 130, 130),
             (234, 236, 23, 23, 23, 29, 29, 30),
             (234, 235, 236, 237, 238, 239, 240, 241), (234, 236, 53, 53, 54, 54, 91, 97),
             (234, 236, 52, 52, 88, 88, 124, 131), (234, 236, 58, 58, 58, 100, 100, 100)),
    "light": ((255, 195, 195, 153, 153, 117, 111, 75), (255, 230, 230, 223, 223, 222, 221, 215),
              (255, 194, 194, 158, 158, 115, 115, 79), (255, 255, 254, 253, 252, 251, 250, 249),
              (255, 225, 225, 189, 183, 183, 177, 176), (255, 224, 224, 223, 217, 217, 216, 210),
              (255, 230, 230, 229, 229, 228, 227, 185)),
}  # fmt: skip
# Foreground codes on the terminal's own 16 colours; 39 is its default.
BASIC = (39, 39, 39, 39, 39, 39, 36, 32, 31, 36, 33, 32, 39, 35, 31, 39)


def ink_of(role: Role) -> int:
    return FIRST_ROLE + role.value - 1


def tint_of(role: Role, level: int = 0) -> int:
    """A wash of the role's colour, from level 0 (almost the page) to 15. Text stays readable on all of them."""
    return FIRST_TINT + (role.value - 1) * LEVELS + level


# The inks that Rich styles and the stylesheet know by name.
NAMED = {
    **{f"ink-{ink.name.lower()}": int(ink) for ink in Ink},
    **{f"ink-{role.name.lower()}": ink_of(role) for role in Role},
}


@cache
def colour_code(theme: str, depth: int, colour: RGB, paper: bool) -> str:
    """SGR parameters for a colour. `depth` is in bits: 24, 8, 4 or 0. Below 24, the palette's nearest stands in."""
    layer, colours = 48 if paper else 38, rgb_of(theme)
    if depth == 24:
        return "{};2;{};{};{}".format(layer, *colour)
    number = min(range(len(colours)), key=lambda number: math.dist(colours[number], colour))
    if depth == 8:
        tints = [ramp[level // 2] for ramp in INDEXED_TINTS[theme] for level in range(LEVELS)]
        return f"{layer};5;{(*INDEXED[theme], *tints)[number]}"
    inks = (*BASIC, *(code for code in BASIC[FIRST_ROLE:] for _ in range(LEVELS)))
    return "" if paper or not depth else str(inks[number])


@cache
def rgb_of(theme: str) -> list[RGB]:
    solid = [(red, green, blue) for red, green, blue in map(bytes.fromhex, THEMES[theme].split())]
    strengths = [0.03 + 0.55 * level / (LEVELS - 1) for level in range(LEVELS)]
    return solid + [_blend(solid[Ink.PAGE], colour, share) for colour in solid[FIRST_ROLE:] for share in strengths]


def _blend(page: RGB, colour: RGB, share: float) -> RGB:
    red, green, blue = (round(under + share * (over - under)) for under, over in zip(page, colour, strict=True))
    return red, green, blue
