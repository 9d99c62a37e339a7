"""The Python side of the page's Python panel and of its exports."""
