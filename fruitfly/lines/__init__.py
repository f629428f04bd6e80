"""The contract for a line, which is a way of playing, and the parts that the lines of every game share."""
