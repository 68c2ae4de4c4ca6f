"""What is decided for the whole program before any LLVM IR is written. It needs no LLVM.

`layout` says how each type is held, `functions` what each function's callers and body may assume,
and `partitions` which functions are compiled together.
"""
