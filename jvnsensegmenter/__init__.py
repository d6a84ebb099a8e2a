"""The command of JVnTextPro's sentence splitter, under Java's name. The classes are in `jvntextpro`."""
