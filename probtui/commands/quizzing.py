"""Running a quiz: on a screen, or one answer a line."""

import sys
from argparse import Namespace

from probtui.commands.arguments import read_line
from probtui.commands.context import Context
from probtui.commands.worksheet import drawing_of, in_full
from probtui.model.expression import MAX_LENGTH
from probtui.model.phrase import InputError, Phrase, say
from probtui.text.lessons import title_of
from probtui.tutor.plans import Plan
from probtui.tutor.quiz import Quiz


def run_quiz(plan: Plan, options: Namespace, context: Context) -> int:
    if not options.plain:
        from probtui.commands.screens import run_screens

        return run_screens(context, lambda go: go.Pose(plan))
    PlainQuiz(Quiz(plan, context.progress), context).run()
    return 0


class PlainQuiz:
    """A pipe gives one answer for each problem, so after its miss the steps are shown, not asked."""

    def __init__(self, quiz: Quiz, context: Context) -> None:
        self._quiz, self._context, self._words = quiz, context, context.words()

    def run(self) -> None:
        quiz, plan = self._quiz, self._quiz.plan
        self._context.report_store()
        self._say(say("practice:plain_test" if plan.is_test else "practice:plain_help"))
        while not quiz.finished and self._ask_problem():
            self._context.report_store()
            quiz.move_on()
        conclusion = quiz.conclude()
        if conclusion.lessons or quiz.finished or not plan.is_recorded:
            print()
            self._say(conclusion.advice)
        for lesson, line in conclusion.lessons.items():
            self._say(say("practice:plain_lesson", line=line, lesson=lesson))
        print()
        count = plan.count if plan.is_recorded else len(quiz.results)
        self._say(say("practice:plain_score", correct=quiz.correct, count=count))

    def _ask_problem(self) -> bool:
        """Returns False at the end of the input."""
        quiz, question = self._quiz, self._quiz.question
        self._words = self._words.of_lesson(question.lesson)
        place = quiz.plan.position(len(quiz.results) + 1)
        lesson = title_of(question.lesson) if quiz.plan.names_lessons else quiz.plan.title
        print(f"\n{self._words.text('practice:numbered', place=place, lesson=lesson, level=question.level)}")
        print(in_full(question, self._words), *drawing_of(question, self._words), sep="\n")
        while not quiz.settled:
            print(self._words.text("practice:prompt"), end=" " if sys.stdin.isatty() else "\n", flush=True)
            if not (line := read_line(MAX_LENGTH)):
                if quiz.tries:
                    quiz.move_on()
                return False
            try:
                self._take(line.strip())
            except InputError as error:
                self._say(say("practice:unreadable", cause=error.phrase))
        for step in question.steps[quiz.steps_done :]:
            self._say(step.solution)
        self._say(say("practice:solution", answer=question.problem.shown, solution=question.solution))
        return True

    def _take(self, typed: str) -> None:
        quiz, asked = self._quiz, self._quiz.asking
        if typed in ("?", "??"):
            self._help(wants_steps=typed == "??")
            return
        is_right = False
        if typed:
            self._say(asked.reading_of(typed))
            verdict = quiz.answer(typed)
            self._say(verdict.feedback)
            is_right = verdict.correct
        else:
            self._say(quiz.skip())
        if asked.step:
            quiz.steps_done += bool(typed) and not is_right
            self._say(asked.solution)
            self._pose_step()
        elif quiz.can_break_down and sys.stdin.isatty():
            self._help(wants_steps=True)
        else:
            quiz.settled = True

    def _help(self, wants_steps: bool) -> None:
        quiz = self._quiz
        if not quiz.can_help:
            self._say(say("practice:no_help"))
        elif wants_steps and quiz.can_break_down:
            quiz.break_down()
            self._pose_step()
        else:
            quiz.note_help()
            self._say(say("practice:hint", hint=quiz.question.hint))

    def _pose_step(self) -> None:
        self._say(self._quiz.step_prompt)
        self._say(self._quiz.asking.problem.form)

    def _say(self, phrase: Phrase) -> None:
        print(self._words(phrase), flush=True)
