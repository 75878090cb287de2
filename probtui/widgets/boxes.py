"""Containers. They are blank, which spares Textual drawing their borders and padding behind each frame."""

from textual.widget import Widget


class Across(Widget):
    BLANK = True


class Down(Widget):
    BLANK = True
