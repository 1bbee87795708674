"""A workspace from the solver's side: build it, and forecast what comparator says of each hole."""
