"""Will this loan be repaid? A first decision tree, for someone who has never met one."""
