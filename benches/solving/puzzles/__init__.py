"""The instances, as plain data from which the peers and bezzel each get their own model."""
