"""The arguments of every command that trains."""

from dataclasses import replace
from typing import Any

import click

from w2vlab.cli.flags import flag, given, stacked, with_options
from w2vlab.errors import LabError
from w2vlab.options import Option, options_of
from w2vlab.training.methods import METHODS


def _options_of(method: str) -> dict[str, Option]:
    return {each.name: each for each in options_of(METHODS[method].settings)}


def _options() -> list[Option]:
    """Every method's options, once each, saying which methods take them."""
    versions: dict[str, dict[str, Option]] = {}
    for method in METHODS:
        for name, each in _options_of(method).items():
            versions.setdefault(name, {})[method] = each
    return [_merged(by_method) for by_method in versions.values()]


def _merged(by_method: dict[str, Option]) -> Option:
    first, *others = by_method.values()
    if any(each.default != first.default for each in others):
        first = replace(first, default=None)
    if any((each.low, each.high) != (first.low, first.high) for each in others):
        first = replace(first, low=None, high=None)
    only = "" if len(by_method) == len(METHODS) else f" For {', '.join(by_method)}."
    return replace(first, help=first.help + only)


with_method = stacked(
    click.option(
        "--method",
        type=click.Choice(list(METHODS), case_sensitive=False),
        default=next(iter(METHODS)),
        show_default=True,
        help="How to make the vectors. Settings with no default adapt to the text.",
    ),
    with_options(_options()),
)
"""The arguments that `settings_from` takes."""


def settings_from(method: str, values: dict[str, Any]) -> dict[str, Any]:
    """Check the settings that were given, before any reading, and remove them from `values`."""
    chosen = given({each.name: values.pop(each.name) for each in _options()})
    own = _options_of(method)
    for name, value in chosen.items():
        if name not in own:
            raise LabError(
                f"{flag(name)} does not apply to --method {method}, "
                f"which takes {', '.join(map(flag, own))}."
            )
        replace(own[name], name=flag(name)).checked(value)
    return chosen
