"""Put a model on a grid, as convex polygons and the symmetries among them. Nothing is lost after this stage."""
