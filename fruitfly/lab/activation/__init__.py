"""The classic experiment under Shiu's model: drive some cells at a rate, and see which others respond."""
