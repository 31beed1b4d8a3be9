"""Drawing. It reads the simulation and never changes it."""
