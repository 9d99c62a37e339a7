"""Lesson files: reading them, and filling in their text. The built-in ones lie beside this."""
