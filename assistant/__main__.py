"""`python -m assistant` is the `battleshots` command."""

from assistant.app.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
