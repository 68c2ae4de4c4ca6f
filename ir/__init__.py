"""TAC, the three-address code: it knows no source language and no LLVM."""
