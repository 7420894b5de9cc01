"""What to do for somebody who is unwell."""
