"""The colours of marks, on screen and in documents. SSt, SSr and SSm each keep one hue everywhere."""

# Okabe and Ito's colour-blind-safe hues. As marks these hold on light and dark backgrounds alike.
TOTAL = "#009E73"
RESIDUAL = "#D55E00"
MODEL = "#1683C4"
NEUTRAL = "#7B8494"
HIGHLIGHT = "#CC79A7"
# For groups, which must not look like a sum of squares: so no green, and nothing near orange.
GROUPS = ("#CC79A7", "#7B5FC0", "#56B4E9", "#7B8494", "#A3A833", "#A8446E")
