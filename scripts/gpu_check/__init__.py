"""`make gpu-check`; see __main__.py."""
