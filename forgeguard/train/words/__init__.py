"""The companion papers' models, which judge one word at a time: their crops, trainer and cross-validation."""
