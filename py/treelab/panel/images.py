"""Any object's own PNG or SVG, and matplotlib's figures."""

import base64
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from treelab.errors import InputError
from treelab.frozen import frozen

MAX_IMAGE_BYTES = 10_000_000
DOTS_PER_INCH = 144

_screens: list[Callable[..., None]] = []


@frozen
class Image:
    """A picture. The page puts it in an `img`, where an SVG can run and fetch nothing."""

    address: str
    description: str
    kind: Literal["image"] = "image"


def image_of(value: Any) -> Image | None:
    """Return a value's picture, if it is a figure or has one of Jupyter's methods for that."""
    figure = _figure_of(value)
    if figure is not None:
        return _image("image/png", _rendered(figure), "A figure drawn by matplotlib")
    bundle = _own(value, "_repr_mimebundle_", include=None, exclude=None) or {}
    for form, method in (("image/svg+xml", "_repr_svg_"), ("image/png", "_repr_png_")):
        if data := bundle.get(form) or _own(value, method):
            return _image(form, data, f"The picture of a {type(value).__name__}")
    return None


def _own(value: object, method: str, **options: None) -> Any:
    """Return what a method gives, without any metadata that come with it."""
    given = getattr(value, method)(**options) if hasattr(type(value), method) else None
    return given[0] if isinstance(given, tuple) else given


def _image(form: str, data: object, description: str) -> Image:
    if isinstance(data, str):
        data = base64.b64decode(data) if form == "image/png" else data.encode()
    if not isinstance(data, bytes):
        raise InputError(f"{description} must be bytes or text, but is {type(data).__name__}.")
    if len(data) > MAX_IMAGE_BYTES:
        raise InputError(f"{description} is over {MAX_IMAGE_BYTES // 10**6} MB. Make it smaller.")
    return Image(f"data:{form};base64,{base64.b64encode(data).decode()}", description)


def _figure_of(value: object) -> Any:
    """Return the figure of one of matplotlib's figures, axes or lines, or else None."""
    artists = sys.modules.get("matplotlib.artist")
    return value.figure if artists and isinstance(value, artists.Artist) else None


def _rendered(figure: Any) -> bytes:
    figure.savefig(file := io.BytesIO(), format="png", dpi=DOTS_PER_INCH, bbox_inches="tight")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)  # or it would be shown again at the end
    return file.getvalue()


def is_artist(value: object) -> bool:
    """Return whether a value is only what a call such as `plt.plot` or `plt.title` gives back."""
    last = value[-1] if isinstance(value, list | tuple) and value else value
    last = last[-1] if isinstance(last, list | tuple) and last else last
    return any(_figure_of(last) is figure for figure in open_figures())


def open_figures() -> list[Any]:
    """Return the figures that pyplot holds."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    return [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []


@contextmanager
def figures_collected(screen: Callable[..., None]) -> Iterator[None]:
    """Have `plt.show()` give its figures to a function, and leave none for the next run."""
    os.environ["MPLBACKEND"] = "module://treelab.panel.matplotlib_backend"
    _screens.append(screen)
    try:
        yield
    finally:
        _screens.pop()
        os.environ.pop("MPLBACKEND", None)
        _close_figures()


def _close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def show_figures(*, block: bool | None = None) -> None:
    """What `plt.show()` calls."""
    _screens[-1](*open_figures())
    _close_figures()
