"""The pygls server, and the state that the features share. Nothing here imports a feature."""
