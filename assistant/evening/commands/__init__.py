"""What the table can ask of its host. Each command drafts changes and lines on the desk."""
