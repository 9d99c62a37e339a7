"""What was made with the release keeps working."""
