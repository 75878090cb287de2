"""Results as strict JSON: undefined is null, infinities are strings, and there is no −0."""

import json
import math
from collections.abc import Mapping
from typing import Any


def to_json(document: Any) -> str:
    return json.dumps(_strict(document), allow_nan=False)


def _strict(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    if isinstance(value, float):
        return None if math.isnan(value) else str(value) if math.isinf(value) else value + 0.0
    return value
