"""What the weights at the cursor get right and wrong, and what the features are worth."""
