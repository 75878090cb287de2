"""Starting the app, for the commands that open a screen."""

import gc
import sys
from collections.abc import Callable, Sequence
from typing import Any

from probtui.commands.context import Context, languages_for
from probtui.model.phrase import Phrase
from probtui.terminal.abilities import prepare_for_screens


def run_screens(context: Context, start: Callable[[Any], Any], remarks: Sequence[Phrase] = ()) -> int:
    """`start` makes the first message from `screens.messages`, which must not be imported until Textual is set up."""
    prepare_for_screens()
    from probtui.app import TutorApp
    from probtui.screens import messages
    from probtui.screens.session import Session

    session = Session(context.look(sys.stderr), context.progress, languages_for(sys.stderr), list(remarks))
    app = TutorApp(session, start(messages))
    app.after_frame(_collect_young_garbage_only)
    app.run()
    return app.return_code or 0


def _collect_young_garbage_only() -> None:
    """Or a collection that walks every imported object would now and then delay a key."""
    gc.freeze()
    gc.set_threshold(5000)
