"""Before a first game: by question and answer, or on the page's form."""
