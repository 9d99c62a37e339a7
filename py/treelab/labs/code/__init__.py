"""Can you write it yourself? The student builds CART, one function at a time."""
