# The public API over the simulation.
