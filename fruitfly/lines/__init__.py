"""Ways of playing: the only place where Tetris meets the brain."""
