"""Is 94% right any good? A classifier's chances, its threshold, and what its mistakes cost."""
