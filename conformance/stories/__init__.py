"""Holds `schedlab check` against whole changes on a real control plane. See docs/differential.md."""
