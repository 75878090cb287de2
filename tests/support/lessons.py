"""What the tests of single lessons share."""

from probtui.lessons import load_lesson


def values(lesson_id, /, **settings):
    """A lesson's public values, for settings as they would be typed."""
    lesson = load_lesson(lesson_id)
    return lesson.scene(lesson.parse({name: str(text) for name, text in settings.items()})).values
