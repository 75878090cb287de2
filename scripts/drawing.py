"""A terminal's cells as an image.

Needs fontconfig, DejaVu Sans Mono and a Korean font (on Debian, fonts-dejavu-core and fonts-noto-cjk).
"""

import subprocess
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, GAP = 10, 20, 10
MARKS = {"\u0302": [(2, -2), (5, -5), (8, -2)], "\u0304": [(1, -3), (8, -3)]}  # The font sets them beside the letter
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


class Cell(NamedTuple):
    x: int
    y: int
    text: str
    ink: str
    paper: str
    bold: bool


@cache
def font_for(code, bold):
    pattern = f"DejaVu Sans Mono:{'bold:' if bold else ''}charset={code:x}"
    return ImageFont.truetype(subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True), 16)


def draw_glyph(draw, cell):
    """Braille and blocks are drawn geometrically, as terminals do, and the rest from a font."""
    code, x, y = ord(cell.text[0]), cell.x * WIDTH, cell.y * HEIGHT
    if 0x2800 <= code <= 0x28FF:
        for bit, (column, row) in enumerate(BRAILLE_DOTS):
            if code >> bit & 1:
                left, top = x + 1 + column * 5, y + 1 + row * 5
                draw.ellipse((left, top, left + 2, top + 2), fill=cell.ink)
    elif 0x2581 <= code <= 0x2588:
        draw.rectangle((x, y + HEIGHT - HEIGHT * (code - 0x2580) // 8, x + WIDTH - 1, y + HEIGHT - 1), fill=cell.ink)
    elif 0x2589 <= code <= 0x258F:
        draw.rectangle((x, y, x + WIDTH * (0x2590 - code) // 8 - 1, y + HEIGHT - 1), fill=cell.ink)
    else:
        like = ord("a") if code < 128 else ord("가") if "가" <= cell.text[0] <= "힣" else code
        draw.text((x, y + 15), cell.text[0], font=font_for(like, cell.bold), fill=cell.ink, anchor="ls")
        if mark := MARKS.get(cell.text[1:]):
            top = y + draw.textbbox((0, 15), cell.text[0], font=font_for(like, cell.bold), anchor="ls")[1]
            draw.line([(x + across, top + down) for across, down in mark], fill=cell.ink)


def drawn(cells, size):
    image, cells = Image.new("RGB", (size[0] * WIDTH, size[1] * HEIGHT)), list(cells)
    draw = ImageDraw.Draw(image)
    for cell in cells:  # Two cells wide, in case it is a wide character
        draw.rectangle((cell.x * WIDTH, cell.y * HEIGHT, (cell.x + 2) * WIDTH, (cell.y + 1) * HEIGHT), fill=cell.paper)
    for cell in cells:
        if cell.text.strip():
            draw_glyph(draw, cell)
    return image


def sheet_of(images, columns):
    across, down = images[0].width + GAP, images[0].height + GAP
    sheet = Image.new("RGB", (columns * across - GAP, -(-len(images) // columns) * down - GAP), "white")
    for index, image in enumerate(images):
        sheet.paste(image, (index % columns * across, index // columns * down))
    return sheet
