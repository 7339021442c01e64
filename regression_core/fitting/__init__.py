"""Sums of squares, least squares, terms, and comparing two models."""
