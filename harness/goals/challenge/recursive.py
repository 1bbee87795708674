"""Identities over a recursive definition, each by one induction."""

from harness.goals.challenge import recursive_lists, recursive_numbers

SHAPES = (*recursive_numbers.SHAPES, *recursive_lists.SHAPES)
