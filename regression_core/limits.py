"""How much the app accepts. Anything larger is refused before memory is spent on it."""

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_GROUPS = 50
MAX_TERMS = 100
MAX_CHANGES = 1_000
MAX_CHANGES_IN_LINK = 100
