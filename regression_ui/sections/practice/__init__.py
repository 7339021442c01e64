"""The parts of the Practice page, and its printable worksheets."""
