"""Shows every step of guided lessons as a learner sees it: `python -m scripts.steps LESSON [--png FOLDER]`."""

from scripts.viewing import show_moments
from tests.support.walk import walk


def moments(learner, lesson, options):
    for moment in walk(learner.learn(lesson)):
        if moment != "hinted" or options.hints:
            yield f"{learner.screen.guide.step.id}, {moment}"


if __name__ == "__main__":
    show_moments(__doc__, moments)
