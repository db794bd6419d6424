"""How a part of the settings declares, checks and describes its options."""

import inspect
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Self, TypeVar

from cautious.options import Option
from cautious.phrases import listed


def setting(default: Any, title: str, help: str, *, refits: bool = True, **more: Any) -> Any:
    """A field that is an `Option`. Without `refits`, a fit's field shares the fitted learners."""
    about = {"default": default, "title": title, "help": help, **more}
    return field(default=default, metadata={"option": about, "refits": refits})


@dataclass(frozen=True)
class Section:
    """A part of the settings. An option with no field of its own is kept in `options`."""

    # The learners or rules whose options belong here.
    owners: ClassVar[Mapping[str, Any]] = {}

    def __post_init__(self) -> None:
        for option in self.declared().values():
            option.check(self.value(option))

    @classmethod
    def declared(cls) -> dict[str, Option]:
        own = [Option(f.name, **f.metadata["option"]) for f in fields(cls) if f.metadata]
        theirs = [option for owner in cls.owners.values() for option in owner.options]
        return {option.name: option for option in (*own, *theirs)}

    def value(self, option: Option) -> Any:
        if option.name in self.__dataclass_fields__:
            return getattr(self, option.name)
        return dict(getattr(self, "options", ())).get(option.name, option.default)

    def values_for(self, owner: Any) -> dict[str, Any]:
        """One learner's or rule's options, by name."""
        return {option.name: self.value(option) for option in owner.options}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        own = {name: value for name, value in changes.items() if name in self.__dataclass_fields__}
        if others := {name: value for name, value in changes.items() if name not in own}:
            declared = self.declared()
            chosen = dict(getattr(self, "options", ())) | others
            defaults = [(name, declared[name].default) for name in others]
            own["options"] = tuple(pair for pair in sorted(chosen.items()) if pair not in defaults)
        return replace(self, **own) if own else self


_Section = TypeVar("_Section", bound=Section)


def described(section: type[_Section]) -> type[_Section]:
    """Ends the docstring with each option's own help, so that the two cannot drift apart."""
    lines = [
        f"{option.name} : {option.help}"
        + (f" One of {listed(option.titles, 'or', 99)}." if option.titles else "")
        for option in section.declared().values()
    ]
    wrapped = (textwrap.fill(line, 92, subsequent_indent="    ") for line in lines)
    section.__doc__ = "\n".join(
        [inspect.cleandoc(section.__doc__ or ""), "", "Parameters", "----------", *wrapped]
    )
    return section
