"""Invented data: recipes, the populations behind them, and scenarios."""
