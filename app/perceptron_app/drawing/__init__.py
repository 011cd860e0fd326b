"""What every painted part of the window is made with."""
