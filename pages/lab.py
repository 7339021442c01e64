"""What happens when I change the model or the data?"""

from regression_ui.navigation import open_page
from regression_ui.sections import classes
from regression_ui.sections.lab.live import show_live
from regression_ui.stage import take_gestures
from regression_ui.widgets.quick_run import show_part

workspace = open_page()

show_part(take_gestures, show_live)
classes.show_entrance(workspace)
