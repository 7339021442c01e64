"""What happens when I change the model or the data?"""

import streamlit as st

from regression_ui.navigation import open_page
from regression_ui.sections.lab import details
from regression_ui.stage import Layout, session_of, show_stage

STAGE = "lab-stage"

workspace = open_page()

# Not in a fragment: a restarted server ignores every rerun of a fragment that it never ran.
wants_to_share = show_stage(workspace, STAGE, Layout())
details.show_details(session_of(workspace, STAGE))
st.page_link("pages/learn.py", label="New to regression? Start with the first lesson.", icon=":material/school:")
if wants_to_share:
    details.share(workspace)
