"""Arabic: its spelling, its sentences, word classes, the clitic splitter and the tagger."""
