"""What happens when I change the model or the data?"""

import streamlit as st

from regression_ui.navigation import open_page
from regression_ui.sections import classes
from regression_ui.sections.lab import details
from regression_ui.sections.lab.share import share
from regression_ui.stage import LAB, Layout, show_stage

workspace = open_page()

# Not in a fragment: a restarted server ignores every rerun of a fragment that it never ran.
stage = show_stage(workspace, LAB, Layout())
details.show_details(stage)
st.page_link("pages/learn.py", label="New to regression? Start with the first lesson →")
classes.show_entrance(workspace)
if stage.wants_to_share:
    share(workspace)
