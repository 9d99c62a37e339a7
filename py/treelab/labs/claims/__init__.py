"""True, false, or it depends? Sixteen claims, each tried by a script that students can run."""
