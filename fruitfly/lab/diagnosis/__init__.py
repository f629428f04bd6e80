"""Where the information of a Tetris board goes, from the eye to the nerve cord."""
