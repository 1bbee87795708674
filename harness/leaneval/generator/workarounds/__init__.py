"""Workarounds for upstream's faults, each used only where upstream's workspace would not compile."""
