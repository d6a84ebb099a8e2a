"""Persian: its spelling, its verbs' forms and the tagger."""
