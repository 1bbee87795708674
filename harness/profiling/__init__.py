"""Watch a file's macros at work on the theorems of any source."""
