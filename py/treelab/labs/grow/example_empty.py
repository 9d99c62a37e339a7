# The settings on screen.
n_rows = 0

print("rows:", n_rows)  # add some points to grow a tree
