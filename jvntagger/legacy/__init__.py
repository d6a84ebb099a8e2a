"""JVnTagger's classes. `jvntagger` exports them."""
