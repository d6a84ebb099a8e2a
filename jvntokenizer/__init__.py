"""The command of JVnTextPro's tokeniser, under Java's name. The classes are in `jvntextpro`."""
