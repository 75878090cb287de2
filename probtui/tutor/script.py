"""What is said at a step, before and after it is answered."""

import shlex
from dataclasses import dataclass

from probtui.model.answers import Algebra, Amount, Options
from probtui.model.phrase import Phrase, Words, say
from probtui.model.problem import LETTERS
from probtui.model.step import Check, Do, Predict, Read, Step
from probtui.text.catalogue import FALLBACK, find
from probtui.tutor.guide import Guide


@dataclass(frozen=True)
class Comparison:
    guess: float
    truth: float
    ask: Amount


@dataclass(frozen=True)
class Passage:
    """Text with a lesson's marks, after a word that says what it is."""

    text: Words
    lead: str = ""  # Its key under `learn:leads`


def question(guide: Guide, step: Step) -> Passage:
    return Passage(guide.phrase(step, "text"), "" if isinstance(step, Read) else step.kind)


def options(guide: Guide, step: Step) -> list[Phrase]:
    names = step.ask.names.split() if isinstance(step, Predict | Check) and isinstance(step.ask, Options) else []
    texts = (guide.phrase(step, f"options.{name}.text") for name in names)
    return [say("practice:option", letter=letter, text=text) for letter, text in zip(LETTERS, texts, strict=False)]


def prompt(step: Predict | Check) -> Phrase:
    if isinstance(step.ask, Algebra):
        return say("learn:prompts.formula", symbol=step.ask.symbol)
    form = step.ask.form if isinstance(step.ask, Amount) else "letter"
    return say(f"learn:prompts.{step.kind}.{form or 'number'}")


def answer_line(guide: Guide, step: Step) -> str | None:
    """What `learn --plain` accepts."""
    if isinstance(step, Do):
        return " ".join(f"{name}={shlex.quote(text)}" for name, text in step.solution.items())
    return step.ask.line(guide.numbers_after(step)) if isinstance(step, Predict | Check) else None


def resolution(guide: Guide, step: Step) -> list[Passage | Comparison]:
    if isinstance(step, Read):
        return []
    outcome, numbers = guide.outcomes.get(step.id), guide.numbers_after(step)
    then, is_done = Phrase(f"steps.{step.id}.then", numbers), bool(outcome and outcome.done)
    if not isinstance(step, Predict | Check):
        return [Passage(then, "reached" if is_done else "")]
    ask, truth = step.ask, _truth(guide, step)
    if not (outcome and is_done):
        return [Passage(truth, "answer" if isinstance(step, Check) else "truth"), Passage(then)]
    if isinstance(step, Check):
        return [Passage(then, "right")]
    if isinstance(ask, Amount):
        side = ask.side_of(outcome.guess, numbers)
        is_written = find(guide.lesson.id, f"steps.{step.id}.{side}", FALLBACK)
        reply = Phrase(f"steps.{step.id}.{side}" if is_written else f"learn:replies.{side}", numbers)
        compared = Comparison(outcome.guess, numbers["answer"], ask)
        return [compared, Passage(say("learn:both", first=reply, second=then))]
    if outcome.guess == ask.answer:
        return [Passage(truth, "as_guessed"), Passage(then)]
    reply = Phrase(f"steps.{step.id}.options.{outcome.guess}.reply", numbers)
    guessed = Passage(guide.phrase(step, f"options.{outcome.guess}.text"), "guess")
    return [guessed, Passage(reply), Passage(truth, "truth"), Passage(then)]


def _truth(guide: Guide, step: Predict | Check) -> Words:
    if isinstance(step.ask, Options):
        return guide.phrase(step, f"options.{step.ask.answer}.text")
    return step.ask.written(guide.numbers_after(step)["answer"]) if isinstance(step.ask, Amount) else step.ask.answer
