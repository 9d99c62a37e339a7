"""Assembles the site in `dist/`. Not part of the library."""
