"""Walks the files of text."""


def entries(tree, path=""):
    """Each string, with its dotted path."""
    if isinstance(tree, str):
        yield path, tree
    else:
        for name, branch in tree.items():
            yield from entries(branch, f"{path}.{name}")
