(* A tree-walking interpreter, running a program that adds up the Collatz steps of 1 to n. *)

type operator = Add | Multiply | Divide | Remainder | Less

type node =
  | Number of int
  | Variable of int
  | Binary of operator * node * node
  | Assign of int * node
  | If of node * node * node
  | While of node * node
  | Block of node list

let apply operator a b =
  match operator with
  | Add -> a + b
  | Multiply -> a * b
  | Divide -> a / b
  | Remainder -> a mod b
  | Less -> Bool.to_int (a < b)

let rec run node slots =
  match node with
  | Number value -> value
  | Variable slot -> slots.(slot)
  | Binary (operator, left, right) ->
      let a = run left slots in
      apply operator a (run right slots)
  | Assign (slot, value) -> slots.(slot) <- run value slots; 0
  | If (test, yes, no) -> run (if run test slots <> 0 then yes else no) slots
  | While (test, body) -> while run test slots <> 0 do ignore (run body slots) done; 0
  | Block nodes -> List.iter (fun each -> ignore (run each slots)) nodes; 0

let increment slot = Assign (slot, Binary (Add, Variable slot, Number 1))

let () =
  let n = int_of_string Sys.argv.(1) in
  let start, x, steps = 0, 1, 2 in
  let step = If (
    Binary (Remainder, Variable x, Number 2),
    Assign (x, Binary (Add, Binary (Multiply, Variable x, Number 3), Number 1)),
    Assign (x, Binary (Divide, Variable x, Number 2))) in
  let program = While (Binary (Less, Variable start, Number n), Block [
    increment start;
    Assign (x, Variable start);
    While (Binary (Less, Number 1, Variable x), Block [ step; increment steps ]);
  ]) in
  let slots = Array.make 3 0 in
  ignore (run program slots);
  Printf.printf "%d\n" slots.(steps)
