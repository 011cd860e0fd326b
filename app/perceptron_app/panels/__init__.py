"""The controls that edit the experiment."""
