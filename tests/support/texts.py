"""Walks the files of text."""


def entries(tree, path=""):
    """Each formula, and each pair of English and Korean, with its dotted path."""
    if isinstance(tree, str) or "en" in tree or "ko" in tree:
        yield path, tree
    else:
        for name, branch in tree.items():
            yield from entries(branch, f"{path}.{name}")
