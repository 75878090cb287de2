"""`lab`: write a function, and have it checked."""

from argparse import Namespace
from contextlib import closing

from probtui.commands.context import Context
from probtui.labs import LESSON_OF, lab_title, load_lab
from probtui.marking import files
from probtui.marking.judging import judge
from probtui.marking.runner import Runner
from probtui.model.phrase import InputError
from probtui.text.strict_json import to_json


def run(options: Namespace, context: Context) -> int:
    if options.list:
        if options.lab or options.check:
            raise InputError("errors:not_together", first="--list", second=options.lab or "--check")
        return _list(options, context)
    if options.check and not options.lab:
        raise InputError("errors:only_with", option="--check", other="NAME")
    if options.json and not options.check:
        raise InputError("errors:only_with", option="--json", other="--check, --list")
    lab_id = options.lab and load_lab(options.lab.removesuffix(".py").replace("_", "-")).id
    if lab_id:
        files.start(load_lab(lab_id), files.path_of(lab_id, options.folder), context.json_words)
    if options.check:
        return _check(lab_id, options, context)
    from probtui.commands.screens import run_screens

    return run_screens(context, lambda go: go.OpenLab(lab_id, options.folder))


def _list(options: Namespace, context: Context) -> int:
    context.progress.read_whole()
    words = context.json_words if options.json else context.words()
    entries = [
        {
            "id": lab_id,
            "title": words(lab_title(lab_id)),
            "lesson": lesson,
            "file": str(files.path_of(lab_id, options.folder)),
            "passed": lab_id in context.progress.labs,
        }
        for lab_id, lesson in LESSON_OF.items()
    ]
    width = max(map(len, LESSON_OF)) + 2
    lines = (f"{words.spelt('✓') if one['passed'] else ' '} {one['id']:{width}}{one['title']}" for one in entries)
    print(to_json(entries) if options.json else "\n".join(lines))
    return 0


def _check(lab_id: str, options: Namespace, context: Context) -> int:
    lab, path = load_lab(lab_id), files.path_of(lab_id, options.folder)
    with closing(Runner()) as runner:
        verdict = judge(lab, runner(lab, files.read(path)))
    if verdict.passed:
        context.progress.pass_lab(lab_id)
    context.report_store()
    words = context.json_words if options.json else context.words()
    if options.json:
        checks = [
            {"name": words(check.name), "passed": check.passed, "message": "\n".join(map(words, check.message))}
            for check in verdict.checks
        ]
        printed = [*map(words, verdict.printed)]
        print(to_json({"lab": lab_id, "passed": verdict.passed, "checks": checks, "printed": printed}))
    else:
        print(f"{words(lab_title(lab_id))}: {words(str(path))}")
        for check in verdict.checks:
            print(words.spelt("✓" if check.passed else "✗"), words(check.name))
            for line in check.message if check is verdict.failure else ():
                print(f"    {words(line)}")
        print(*map(words, verdict.printed), words.text("labs:passed" if verdict.passed else "labs:not_yet"), sep="\n")
    return int(not verdict.passed)
