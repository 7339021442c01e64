"""What happens when I change the model or the data?"""

from regression_ui.navigation import open_page
from regression_ui.sections import classes
from regression_ui.sections.lab import details, tour
from regression_ui.sections.lab.share import share
from regression_ui.stage import LAB, Layout, show_stage

workspace = open_page()

# Not in a fragment: a restarted server ignores every rerun of a fragment that it never ran.
stage = show_stage(workspace, LAB, Layout(tour_seen=tour.is_seen()))
tour.follow(stage)
details.show_details(stage)
classes.show_entrance(workspace)
if stage.wants_to_share:
    share(workspace)
