struct Point { x: int } // expect-error
