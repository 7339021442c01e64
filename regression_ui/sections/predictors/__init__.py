"""The tabs of the Predictors page. Each opens on a picture and a sentence, with its tables one click deeper."""
