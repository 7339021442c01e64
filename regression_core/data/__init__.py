"""A data set: reading it, changing it, the examples, and writing it out."""
