"""The fast grower: one level of many trees at a time. Start reading at `grow.py`."""
