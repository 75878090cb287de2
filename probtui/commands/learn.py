"""`learn`: a guided lesson on a screen, a line at a time, or as JSON."""

import shlex
import sys
from argparse import Namespace
from typing import Any

from probtui.commands.arguments import read_line, whole_number
from probtui.commands.context import Context
from probtui.commands.settings import settings_in
from probtui.lessons import load_lesson
from probtui.model.controls import Seed
from probtui.model.figures import figures_in
from probtui.model.phrase import InputError, Words, say
from probtui.model.step import Check, Do, Predict, Step
from probtui.plot.prose import unmarked
from probtui.text.lessons import question_of, setting_line, title_of
from probtui.text.strict_json import to_json
from probtui.text.wording import Wording
from probtui.tutor import script
from probtui.tutor.guide import Guide
from probtui.tutor.mastery import Standings, lesson_after

LONGEST_LINE = 8000


def run(options: Namespace, context: Context) -> int:
    lesson_id = load_lesson(options.guided or Standings(context.progress).to_continue()).id
    seed = None if options.seed is None else whole_number("--seed", options.seed, 0, Seed.LAST)
    if options.json and options.plain:
        raise InputError("errors:not_together", first="--json", second="--plain")
    if options.json:
        guide, words = Guide(lesson_id, None, seed), context.json_words.of_lesson(lesson_id)
        print(to_json([_as_json(guide, step, words) for step in guide.steps]))
    elif options.plain:
        PlainLesson(Guide(lesson_id, context.progress, seed), context).run()
    else:
        from probtui.commands.screens import run_screens

        return run_screens(context, lambda go: go.Learn(lesson_id, seed))
    return 0


def _as_json(guide: Guide, step: Step, words: Wording) -> dict[str, Any]:
    text, controls = unmarked(words(script.question(guide, step).text)), step.view.controls.split()
    entry: dict[str, Any] = {"id": step.id, "kind": step.kind, "text": text, "controls": controls}
    if options := script.options(guide, step):
        entry["options"] = [words(option) for option in options]
    if answer := script.answer_line(guide, step):
        entry["answer"] = answer
    return entry


class PlainLesson:
    """From the first step to the last, with a sentence in place of each figure."""

    def __init__(self, guide: Guide, context: Context) -> None:
        self._guide, self._context = guide, context
        self._words = context.words().of_lesson(guide.lesson.id)
        self._described: list[str] = []

    def run(self) -> None:
        guide, words, progress = self._guide, self._words, self._context.progress
        progress.remember("lesson", guide.lesson.id, later=True)
        print(f"{words(title_of(guide.lesson.id))}: {words(question_of(guide.lesson.id))}")
        print(words.text("learn:plain.help"))
        for index in range(len(guide.steps)):
            guide.go(index)
            print(f"\n{words.text('learn:plain.step', number=index + 1, count=len(guide.steps))}")
            self._describe()
            self._print(script.question(guide, guide.step))
            if guide.is_asking and not self._ask():
                break
            self._save()
        if guide.is_last:
            following = lesson_after(guide.lesson.id, progress)
            self._say(say("learn:plain.practise", lesson=guide.lesson.id))
            self._say(say("learn:plain.next", lesson=following) if following else "")
        done = sum(outcome.done for outcome in guide.outcomes.values())
        print(f"\n{words.text('learn:plain_score', done=done, count=len(guide.steps))}")

    def _save(self) -> None:
        self._context.progress.save_noted()
        self._context.report_store()

    def _ask(self) -> bool:
        """Takes one answer. Returns False at the end of the input."""
        guide, step = self._guide, self._guide.step
        for option in script.options(guide, step):
            self._say(option)
        for control in guide.stage.controls:
            self._say(setting_line(control, guide.demo.state, self._words))
        prompt = script.prompt(step) if isinstance(step, Predict | Check) else say("learn:plain.settings")
        self._save()
        while True:
            label = say("learn:plain.prompt", label=say(f"learn:labels.{step.kind}"), form=prompt)
            print(self._words(label), end=" " if sys.stdin.isatty() else "\n", flush=True)
            if not (line := read_line(LONGEST_LINE)):
                return False
            try:
                if self._take(line.strip()):
                    break
            except InputError as error:
                self._say(say("practice:unreadable", cause=error.phrase))
        if guide.is_asking:
            guide.skip()
        self._describe()
        for part in script.resolution(guide, step):
            self._print(part)
        return True

    def _take(self, typed: str) -> bool:
        """Returns False if that was only a question."""
        guide = self._guide
        if typed == "?":
            self._say(say("learn:plain.any_guess") if isinstance(guide.step, Predict) else guide.hint_phrase)
        elif not typed:
            self._say(say("practice:skipped"))
        elif isinstance(guide.step, Do):
            guide.demo.state = guide.tried(settings_in(_split(typed.removeprefix("?")), guide.lesson))
            self._describe()
            if not typed.startswith("?"):
                guide.judge()
                self._say(say("learn:plain.not_reached") if guide.is_asking else "")
        else:
            guide.answer(typed)
            self._say(guide.remark or "")
        return not typed.startswith("?")

    def _describe(self) -> None:
        """Only what has changed."""
        self._guide.frames.clear()
        stage, words = self._guide.stage, self._words
        figures = figures_in(stage.picture) if stage.picture else ()
        sentences = [*dict.fromkeys(words.text("learn:plain.figure", about=figure.about) for figure in figures)]
        sentences += map(words, stage.readouts)
        for sentence in sentences:
            if sentence not in self._described:
                print(sentence)
        self._described = sentences

    def _print(self, part: script.Passage | script.Comparison) -> None:
        if isinstance(part, script.Comparison):
            self._print(script.Passage(part.ask.written(part.guess), "guess"))
            self._print(script.Passage(part.ask.written(part.truth), "truth"))
        else:
            lead = self._words.text(f"learn:leads.{part.lead}") + " " if part.lead else ""
            print(lead + unmarked(self._words(part.text)))

    def _say(self, words: Words) -> None:
        if words:
            print(self._words(words))


def _split(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise InputError("errors:too_long", limit=LONGEST_LINE)
    try:
        return shlex.split(line)
    except ValueError:
        raise InputError("learn:plain.open_quote") from None
