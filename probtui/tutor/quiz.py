"""A run of questions, whether on a screen or in a pipe. Each answer is saved before it is acknowledged."""

import time

from probtui.model.phrase import Phrase, say
from probtui.text.lessons import title_of
from probtui.tutor.plans import Conclusion, Plan, Result
from probtui.tutor.progress import Progress
from probtui.tutor.questions import Question, Verdict
from probtui.tutor.schedule import Attempt


class Quiz:
    def __init__(self, plan: Plan, progress: Progress) -> None:
        self.plan, self._progress = plan, progress
        self.results: list[Result] = []  # Of the questions before this one
        self.finished = False
        self._pose_next()

    def _pose_next(self) -> None:
        question = self.plan.question_after(self.results)
        self.finished = question is None
        if question:
            self.question, self._result = question, Result(question)
            self.tries, self.settled = 0, False
            self.steps: list[Question] = []  # Once it has been broken down
            self.steps_done = 0

    @property
    def asking(self) -> Question:
        """The step at hand, or else the question itself."""
        return self.steps[self.steps_done] if self.steps_done < len(self.steps) and not self.settled else self.question

    @property
    def correct(self) -> int:
        """At the first try."""
        return sum(result.right for result in self.results) + (self._result.right and not self.finished)

    @property
    def can_help(self) -> bool:
        return not (self.settled or self.plan.is_test)

    @property
    def can_break_down(self) -> bool:
        return self.can_help and bool(self.question.problem.steps) and not self.steps

    @property
    def lesson_to_revisit(self) -> str | None:
        return next(reversed(self._result.stumbled_in), None)

    @property
    def step_prompt(self) -> Phrase:
        text = self.asking.text if self.asking.step else say("practice:last_step")
        return say("practice:step", number=self.steps_done + 1, count=len(self.steps) + 1, text=text)

    def note_help(self) -> None:
        self._result.helped |= not self.settled

    def break_down(self) -> None:
        self.note_help()
        self.steps = self.question.steps

    def answer(self, typed: str) -> Verdict:
        """Raises InputError, and counts nothing, for what cannot be read. A step's answer is not an attempt."""
        asked, result = self.asking, self._result
        verdict = asked.grade(typed)
        if asked.step:
            self.steps_done += verdict.correct
            return verdict if verdict.correct else Verdict(False, self._stumbled(asked, verdict.feedback))
        if self.plan.is_recorded:
            is_retry = self.tries > 0
            self._progress.record(
                Attempt(asked.lesson, asked.type, time.time(), verdict.correct, result.helped, is_retry)
            )
        result.right = verdict.correct and not self.tries
        self.tries, self.settled = self.tries + 1, verdict.correct or self.plan.is_test
        if verdict.correct and not self.plan.is_test and (result.helped or not result.right):
            return Verdict(True, say("practice:right_with_help"))
        return verdict

    def skip(self) -> Phrase:
        """Gives up on the step at hand, or else on the question."""
        if (asked := self.asking).step:
            self.steps_done += 1
            return self._stumbled(asked, say("practice:skipped"))
        self.settled = True
        return say("practice:skipped")

    def _stumbled(self, step: Question, feedback: Phrase) -> Phrase:
        self._result.stumbled_in.append(step.taught_in)
        if step.taught_in == step.lesson:
            return feedback
        return say("practice:taught_in", feedback=feedback, lesson=title_of(step.taught_in))

    def move_on(self) -> None:
        self.results.append(self._result)
        self._pose_next()

    def conclude(self) -> Conclusion:
        return self.plan.conclude(self.results, self._progress)
