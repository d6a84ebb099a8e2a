"""The command of JVnTextPro's word segmenter, under Java's name. The classes are in `jvntextpro`."""
