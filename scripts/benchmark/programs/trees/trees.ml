(* Many short-lived binary trees, built and walked beside one that lives throughout.
   Each node has its own key, so that no compiler can make two subtrees one. *)

type tree = Empty | Node of tree * int * tree

let rec build depth key =
  if depth = 0 then Node (Empty, key, Empty)
  else Node (build (depth - 1) (2 * key), key, build (depth - 1) (2 * key + 1))

let rec sum = function
  | Empty -> 0
  | Node (left, key, right) -> sum left + key + sum right

let () =
  let deepest = int_of_string Sys.argv.(1) in
  Printf.printf "%d\n" (sum (build (deepest + 1) 1));
  let lasting = build deepest 1 in
  for step = 1 to deepest / 4 do
    let depth = 4 * step and total = ref 0 in
    for key = 0 to (1 lsl (deepest - depth + 4)) - 1 do
      total := !total + sum (build depth key)
    done;
    Printf.printf "%d %d\n" depth !total
  done;
  Printf.printf "%d\n" (sum lasting)
