"""What happens to the rows of every format: columns get roles, and texts are cleaned."""
