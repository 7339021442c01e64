"""The part of the Lab that follows each gesture."""

from regression_ui.sections.lab import details, tour
from regression_ui.sections.lab.share import share
from regression_ui.stage import LAB, Layout, show_stage
from regression_ui.state.workspace import Workspace


def show_live(workspace: Workspace) -> None:
    stage = show_stage(workspace, LAB, Layout(tour_seen=tour.is_seen()))
    tour.follow(stage)
    details.show_details(stage)
    if stage.wants_to_share:
        share(workspace)
