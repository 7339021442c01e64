"""The Lab's figure done the plain way: a checkbox and st.plotly_chart."""

import streamlit as st

from regression_core import load_example
from regression_ui.figures.charts.three_panels import three_panels
from regression_ui.figures.scene import scene_of

data = load_example("penguins")
predictors = ["flipper_length_mm", "species"] if st.checkbox("species") else ["flipper_length_mm"]
st.plotly_chart(three_panels(scene_of(data.fit("body_mass_g", predictors), data), height=600))
