"""What is kept on disk, and the long jobs that work on it."""
