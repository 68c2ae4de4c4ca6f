// The error is here, not in the program that the position comments name.
func @start() { ; gone.toy:1:1
entry:
    return 1 ; gone.toy:40:5 // expect-error: in @start: `return` takes no operand in a function without a result
}
