"""Vietnamese: its spelling, its sentences, the segmenter and the tagger. `jvntagger` exports the public names."""
