"""From an object file to an executable: the C compiler, the compiled runtime, the linker."""
