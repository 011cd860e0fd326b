"""A neuron for each class: the weights as a matrix, or as pictures."""
