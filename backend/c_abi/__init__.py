"""How each target's C passes arguments and results, and how C spells TAC's types.

LLVM knows where scalars go, but leaves structs to its front ends. `passing` has the terms in which
`conventions` states each ABI's rules for them, and a test holds those to clang's.
"""
