"""A class, as the pages see it. The projector and a student's activity take the Lab's place."""

from regression_ui.sections.classes.attendance import attend, needs_progress, show_entrance, show_in_place_of_lab

__all__ = ["attend", "needs_progress", "show_entrance", "show_in_place_of_lab"]
