"""A box for pairs of words."""

from collections.abc import Sequence
from typing import Any

from w2vlab.analysis.analogies.sums import Pair
from w2vlab.ui.widgets.display import word_input


def pairs_input(
    label: str, defaults: Sequence[Pair], key: str, **options: Any
) -> str | Sequence[Pair]:
    """What was typed, or the defaults themselves while they stand, whatever signs they hold."""
    example = ", ".join(f"{first}-{second}" for first, second in defaults)
    hint = "Write pairs as he-she, with commas between."
    typed = word_input(label, example, key, help=hint, **options)
    return defaults if typed == example else typed
