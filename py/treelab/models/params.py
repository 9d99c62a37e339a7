"""Reading and changing a model's settings by name, as scikit-learn's tools do."""

from dataclasses import dataclass, fields
from typing import Any, Self

from treelab.errors import InputError


@dataclass(eq=False, repr=False)
class HasParams:
    """Its settings are its dataclass fields. Those of a model inside it are `field__setting`."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings by name; if `deep`, those of the models inside it too."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        return params | {
            f"{name}__{inner}": value
            for name, model in params.items()
            if deep and is_model(model)
            for inner, value in model.get_params().items()
        }

    def set_params(self, **params: Any) -> Self:
        """Change settings. They are checked at the next fit."""
        own, inner = self.get_params(deep=False), dict[str, dict[str, Any]]()
        for key, value in params.items():
            name, _, rest = key.partition("__")
            if name not in own or (rest and not is_model(params.get(name, own[name]))):
                known = ", ".join(self.get_params())
                raise InputError(f"{type(self).__name__} has no setting {key!r}. It has {known}.")
            if rest:
                inner.setdefault(name, {})[rest] = value
        vars(self).update({name: params[name] for name in params if name in own})
        for name, settings in inner.items():
            getattr(self, name).set_params(**settings)
        return self

    def _forget_fit(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def __repr__(self) -> str:
        changed = (
            f"{field.name}={value!r}"
            for field in fields(self)
            if repr(value := getattr(self, field.name)) != repr(field.default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"


def is_model(value: Any) -> bool:
    """Return whether something is an estimator, ours or another library's, and not its class."""
    return hasattr(value, "get_params") and not isinstance(value, type)
