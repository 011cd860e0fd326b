"""The big pictures. `registry` lists them; no view knows another."""
