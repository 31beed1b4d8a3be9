"""What the GitHub Action needs of git."""
