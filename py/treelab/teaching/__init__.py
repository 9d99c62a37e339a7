"""An instructor's lesson in the labs: its faults, its right answers, and what the page needs."""
