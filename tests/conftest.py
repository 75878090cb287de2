import gc
import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or much of the time would go on searching the imported modules for garbage."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all of a lesson's tests, as they share its imports, its drawn problems and its caches."""
    for item in items:
        lesson = getattr(item, "callspec", None) and item.callspec.params.get("lesson_id")
        own = item.path.parent.name == "lessons" and item.path.stem.removeprefix("test_").replace("_", "-")
        if group := lesson or own:
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Pytest's own lists all the earlier tests' folders to find a name."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has progress of its own, and an English locale."""
    monkeypatch.setenv("PROBTUI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("LC_ALL", "LC_MESSAGES", "NO_COLOR", "EDITOR", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def closing_apps(home):
    yield
    for learner in list(getattr(sys.modules.get("tests.support.learner"), "RUNNING", ())):
        learner.close()
