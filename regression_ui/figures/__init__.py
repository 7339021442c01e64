"""Scenes, axes, marks and Plotly charts."""
