"""The sections of the Checks page."""
