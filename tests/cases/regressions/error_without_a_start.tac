struct Point { x: int } // expect-error: there is no function @start, where a program begins
