"""Which settings should I use? A search by cross-validation, with the test rows sealed."""
