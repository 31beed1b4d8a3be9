"""Facts about a program. Nothing here changes a tree."""
