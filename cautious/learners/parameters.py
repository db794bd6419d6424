"""scikit-learn's parameter protocol, for cloning and grid searches.

Inheriting it from BaseEstimator would add more than a second to the dashboard's start.
"""

from inspect import signature
from typing import Any, Self

from cautious.errors import check_choice


class Parameters:
    """For classes whose constructor only stores its arguments."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in signature(type(self)).parameters}
        return own | {
            f"{name}__{inner_name}": inner
            for name, value in own.items()
            if deep and hasattr(value, "get_params") and not isinstance(value, type)
            for inner_name, inner in value.get_params().items()
        }

    def set_params(self, **values: Any) -> Self:
        # Sorted, so that a new regressor is in place before its own parameters are set.
        for key, value in sorted(values.items()):
            name, _, inner_name = key.partition("__")
            check_choice(f"A parameter of {type(self).__name__}", name, self.get_params(False))
            if inner_name:
                getattr(self, name).set_params(**{inner_name: value})
            else:
                setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=True))

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in self.get_params(False).items())
        return f"{type(self).__name__}({', '.join(arguments)})"
