(* Many short-lived binary trees, built and walked beside one that lives throughout. *)

type tree = Empty | Node of tree * tree

let rec build depth =
  if depth = 0 then Node (Empty, Empty) else Node (build (depth - 1), build (depth - 1))

let rec size = function
  | Empty -> 0
  | Node (left, right) -> 1 + size left + size right

let () =
  let deepest = int_of_string Sys.argv.(1) in
  Printf.printf "%d\n" (size (build (deepest + 1)));
  let lasting = build deepest in
  for step = 1 to deepest / 4 do
    let depth = 4 * step and nodes = ref 0 in
    for _ = 1 to 1 lsl (deepest - depth + 4) do
      nodes := !nodes + size (build depth)
    done;
    Printf.printf "%d %d\n" depth !nodes
  done;
  Printf.printf "%d\n" (size lasting)
