"""Holds schedlab's runs against the real kube-scheduler. See docs/differential.md."""
