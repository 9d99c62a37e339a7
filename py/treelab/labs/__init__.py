"""One module for each lab: settings in, plain arrays out. `shared` holds what they all use."""
