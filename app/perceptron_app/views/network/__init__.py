"""Networks with a hidden layer: one built from gates, and one learned."""
