"""Tree Lab's version, which the wheel takes from here."""

__version__ = "0.2.0"
