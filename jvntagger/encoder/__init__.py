"""A pretrained encoder as a scorer. Only `network`, `pretrained` and `training` need the `neural` extra."""
