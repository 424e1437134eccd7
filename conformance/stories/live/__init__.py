"""Plays a plan on the real control plane."""
