"""Self-checking settings: one definition serves the sidebar, the command line and stored runs."""

from dataclasses import dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from w2vlab.errors import LabError

_KINDS = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "text",
    tuple: "a list of words",
}


@dataclass(frozen=True)
class Option:
    """One setting, for the sidebar and the command line. A default of None means automatic."""

    name: str
    kind: type
    default: Any
    label: str
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    main: bool = False
    """Among the few that the sidebar shows unfolded."""

    def checked(self, value: Any) -> Any:
        """Return the value as this option's own type, or say why it will not do."""
        if value is None and self.default is None:
            return None
        accepted = {int: Integral, float: Real, tuple: (tuple, list, set, frozenset)}
        if not isinstance(value, accepted.get(self.kind, self.kind)):  # type: ignore[arg-type]
            raise LabError(f"{self.name} must be {_KINDS[self.kind]}, not {value!r}.")
        if self.choices and value not in self.choices:
            raise LabError(f"{self.name} must be one of {', '.join(self.choices)}, not {value!r}.")
        if self.low is not None and not self.low <= value <= self.high:
            raise LabError(f"{self.name} must be from {self.low} to {self.high}, not {value}.")
        return self.kind(sorted(value) if isinstance(value, set | frozenset) else value)


def option(default: Any, label: str, help: str, **limits: Any) -> Any:
    """Declare a dataclass field; `limits` are the remaining fields of Option."""
    return field(default=default, metadata={"label": label, "help": help, **limits})


def options_of(settings: type) -> tuple[Option, ...]:
    """List the options that a settings class declares, in order."""
    return _options_of(settings)


@cache
def _options_of(settings: type) -> tuple[Option, ...]:
    hints = get_type_hints(settings)

    def kind(hint: Any) -> type:
        hint = get_args(hint)[0] if isinstance(hint, UnionType) else hint
        return get_origin(hint) or hint

    return tuple(
        Option(each.name, kind(hints[each.name]), each.default, **each.metadata)
        for each in fields(settings)
        if each.metadata
    )


class Checked:
    """Base of a frozen dataclass whose settings are declared with `option`."""

    def __post_init__(self) -> None:
        for each in options_of(type(self)):
            object.__setattr__(self, each.name, each.checked(getattr(self, each.name)))
