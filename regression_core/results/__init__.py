"""A fit as sentences and tables, in the course's notation."""
