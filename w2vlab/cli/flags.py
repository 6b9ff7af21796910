"""Command-line options, made from the settings' own definitions."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import click

from w2vlab.options import Option
from w2vlab.words.lists import single_words

Decorator = Callable[[Any], Any]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def stacked(*decorators: Decorator) -> Decorator:
    """One decorator that stands for these, written one above the other."""
    return lambda command: reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


def with_options(options: Iterable[Option]) -> Decorator:
    """Offer these settings. The command receives None for each one that was not given."""
    return stacked(*map(_click_option, options))


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _click_option(option: Option) -> Decorator:
    names, details = flag(option.name), dict[str, Any](type=option.kind)
    if option.kind is bool:
        names += f"/--no-{names[2:]}" if option.default is not False else ""
        details = {"is_flag": True}
    elif option.kind is tuple:
        details = {"multiple": True, "callback": _listed, "metavar": "A,B,..."}
    elif option.choices:
        details = {"type": click.Choice(option.choices, case_sensitive=False)}
    return click.option(names, option.name, default=None, help=_help(option), **details)


def _listed(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> Any:
    return single_words(" ".join(values)) or None


def _help(option: Option) -> str:
    facts = [] if option.low is None else [f"{option.low:,} to {option.high:,}"]
    if option.default not in (None, ()) and option.kind is not bool:
        facts.append(f"default: {option.default}")
    return f"{option.help}  [{'; '.join(facts)}]" if facts else option.help
