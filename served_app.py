"""app.py with a quicker first visit. The `regression-lab` command and run.py start this one."""

import threading

import streamlit as st
from starlette.middleware import Middleware

import regression_ui.navigation  # noqa: F401 - so that the first visitor does not wait for it
from regression_ui.server import first_visit

app = st.App("app.py", middleware=[Middleware(first_visit.QuickFirstVisit, st.get_option("server.baseUrlPath"))])

threading.Thread(target=first_visit.compress_ahead, daemon=True).start()
