"""Would another sample give the same tree? One tree, regrown on many bootstrap resamples."""
