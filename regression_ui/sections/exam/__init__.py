"""The exam route: lessons and exercises in turn, on the Learn page."""
