"""Processes, tasks and temporary folders that leave nothing behind."""
