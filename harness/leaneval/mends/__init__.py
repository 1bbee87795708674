"""Departures from upstream, each made only where upstream's workspace would not compile."""
