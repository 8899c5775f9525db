"""Files, text and threads, for every layer. This package imports nothing else of ours."""
