"""A case being edited, with its history."""

from dataclasses import dataclass, field

Values = dict[str, float | str]


@dataclass
class Trial:
    """Values are by feature name, so they outlive a change of the model. `row` is None if blank."""

    row: int | None
    start: Values
    steps: list[Values] = field(default_factory=list)

    @property
    def now(self) -> Values:
        return self.steps[-1] if self.steps else self.start

    def go_to(self, values: Values) -> None:
        if values != self.now:
            self.steps.append(values)

    def edit(self, name: str, value: float | str | None) -> None:
        """None makes the feature unknown."""
        others = {key: each for key, each in self.now.items() if key != name}
        self.go_to(others if value is None else others | {name: value})

    def rebase(self, start: Values) -> None:
        """The same edits to the same row, now that it has other features."""
        old, self.start = self.start, start
        added = {name: value for name, value in start.items() if name not in old}
        gone = old.keys() - start.keys()
        self.steps = [
            added | {name: value for name, value in step.items() if name not in gone}
            for step in self.steps
        ]

    def undo(self) -> None:
        del self.steps[-1:]

    def reset(self) -> None:
        """Back to the start, as a step that can be undone."""
        self.go_to(self.start)
