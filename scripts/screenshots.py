"""Regenerates the README's pictures from the real program in a pseudo-terminal: `make screenshots`.

Needs fontconfig, DejaVu Sans Mono and a Korean font (on Debian, fonts-dejavu-core and fonts-noto-cjk).
"""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.terminal import PROBTUI, Terminal

FOLDER = Path(__file__).parents[1] / "docs" / "images"
WIDTH, HEIGHT, GAP = 10, 20, 10
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
# Each picture is a grid of (arguments, keys) at one size.
PICTURES = {
    "lesson": ((120, 36), [[("open bayes", "")]]),
    "tour": (
        (80, 24),
        [
            [("", "down down down"), ("open conditional --lang ko", "")],
            [
                ("practice base-rate --seed 1", "tab enter"),
                ("explore gamma overlay=exponential", ""),
            ],
        ],
    ),
}


@cache
def font_for(character, bold):
    pattern = f"DejaVu Sans Mono:{'bold:' if bold else ''}charset={ord(character):x}"
    return ImageFont.truetype(subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True), 16)


def draw_glyph(draw, x, y, cell, ink):
    """Braille and blocks are drawn geometrically, as terminals do, and the rest from a font."""
    code = ord(cell.data[0])
    if 0x2800 <= code <= 0x28FF:
        for bit, (column, row) in enumerate(BRAILLE_DOTS):
            if code >> bit & 1:
                left, top = x + 1 + column * 5, y + 1 + row * 5
                draw.ellipse((left, top, left + 2, top + 2), fill=ink)
    elif 0x2581 <= code <= 0x2588:
        draw.rectangle((x, y + HEIGHT - HEIGHT * (code - 0x2580) // 8, x + WIDTH - 1, y + HEIGHT - 1), fill=ink)
    elif 0x2589 <= code <= 0x258F:
        draw.rectangle((x, y, x + WIDTH * (0x2590 - code) // 8 - 1, y + HEIGHT - 1), fill=ink)
    else:
        draw.text((x, y + 15), cell.data, font=font_for(cell.data[0], cell.bold), fill=ink, anchor="ls")


def picture(arguments, keys, size):
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal([PROBTUI, *arguments.split()], *size, {"PROBTUI_HOME": home}) as terminal,
    ):
        terminal.wait_until_drawn()
        for key in keys.split():
            terminal.press(key)
        rows = terminal.screen.buffer
    image = Image.new("RGB", (size[0] * WIDTH, size[1] * HEIGHT))
    draw = ImageDraw.Draw(image)
    cells = [(x * WIDTH, y * HEIGHT, rows[y][x]) for y in range(size[1]) for x in range(size[0])]
    for x, y, cell in cells:
        draw.rectangle((x, y, x + WIDTH, y + HEIGHT), fill=f"#{cell.fg if cell.reverse else cell.bg}")
    for x, y, cell in cells:
        if cell.data.strip():
            draw_glyph(draw, x, y, cell, f"#{cell.bg if cell.reverse else cell.fg}")
    return image


def main():
    FOLDER.mkdir(exist_ok=True)
    for name, (size, grid) in PICTURES.items():
        across, down = size[0] * WIDTH + GAP, size[1] * HEIGHT + GAP
        sheet = Image.new("RGB", (len(grid[0]) * across - GAP, len(grid) * down - GAP), "white")
        for row, shots in enumerate(grid):
            for column, (arguments, keys) in enumerate(shots):
                sheet.paste(picture(arguments, keys, size), (column * across, row * down))
        sheet.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
