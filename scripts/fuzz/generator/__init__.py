"""Random well-typed programs, each a function of its seed.

`program` grows one a statement at a time and runs each as it comes, so it can throw away those that
would panic too early or never end. `theme` picks the few types and features that one program mixes.
`expressions`, `statements` and `functions` write general code; `loops`, `boundary_cases`, `algebra`
and `interference` write code that tempts a compiler to take a short cut. `alternatives` and
`rarities` write what the others would miss.
"""
