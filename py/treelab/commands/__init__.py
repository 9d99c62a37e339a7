"""What the `treelab` command does."""
