"""From LLVM IR to machine code: LLVM's optimiser, and `llc` or its embedded twin."""
