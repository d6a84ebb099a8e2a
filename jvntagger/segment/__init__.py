"""Raw Vietnamese to sentences and words. Its public names are exported by `jvntagger`."""
