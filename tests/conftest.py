import gc
import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or much of the time would go on searching the imported modules for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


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
