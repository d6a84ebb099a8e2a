"""The Vietnamese part-of-speech tagger. Its public classes are exported by `jvntagger`."""
