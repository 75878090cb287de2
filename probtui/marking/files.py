"""A learner's lab files. None is ever written over, except with their own edit of what it holds."""

import os
import shutil
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from probtui.marking.judging import expected
from probtui.marking.values import described, written_call
from probtui.marking.wrapping import wrapped
from probtui.model.lab import Lab
from probtui.model.phrase import InputError
from probtui.text.wording import Wording

LARGEST = 200_000  # Bytes
TEXT_WIDTH = 60


def path_of(lab_id: str, folder: str | None) -> Path:
    home = os.environ.get("PROBTUI_HOME")
    place = folder or (os.path.join(home, "labs") if home else "~/probtui-labs")
    return Path(os.path.expanduser(place)) / f"{lab_id.replace('-', '_')}.py"


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("labs:file_trouble", path=str(path), reason=error) from None


def task_of(lab: Lab, words: Wording) -> str:
    return words.text(f"lab-{lab.id}:task")


def example_of(lab: Lab, words: Wording) -> str:
    result = described(expected(lab, 0), is_sample=lab.cdf is not None)
    return words.text("labs:example", call=written_call(lab, lab.calls[0]), result=result)


def starting_code(lab: Lab, words: Wording) -> str:
    task = textwrap.indent(wrapped(f"{task_of(lab, words)}\n\n{example_of(lab, words)}", TEXT_WIDTH), "    ")
    signature = f"def {lab.function}({', '.join(lab.parameters)}):"
    todo = words.text("labs:replace_this")
    return f'import numpy as np\n\n\n{signature}\n    """\n{task}\n    """\n    raise NotImplementedError  # {todo}\n'


def start(lab: Lab, path: Path, words: Wording) -> None:
    code = starting_code(lab, words)
    with _reporting(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
            file.write(code)


def read(path: Path) -> bytes:
    with _reporting(path):
        if path.exists() and not path.is_file():
            raise InputError("labs:not_a_file", path=str(path))
        with path.open("rb") as file:
            source = file.read(LARGEST + 1)
    if len(source) > LARGEST:
        raise InputError("labs:too_large", path=str(path), limit=LARGEST)
    return source


def save(path: Path, code: bytes, was: bytes) -> Path:
    """If something else has changed the file since it held `was`, this goes beside it. Returns where it went."""
    with _reporting(path):
        if path.exists() and read(path) not in (was, code):
            copy = next(one for n in count(1) if not (one := path.with_stem(f"{path.stem}_copy{n}")).exists())
            copy.write_bytes(code)
            return copy
        target = path.resolve()
        with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as file:  # So that a full disk loses nothing
            file.write(code)
        with suppress(FileNotFoundError):
            shutil.copymode(target, file.name)
        os.replace(file.name, target)
    return path
