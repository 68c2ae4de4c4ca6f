(* Pancake flips for every permutation of n items: an alternating sum, and the most. *)

let count_flips pile =
  let flips = ref 0 in
  while pile.(0) <> 0 do
    let low = ref 0 and high = ref pile.(0) in
    while !low < !high do
      let held = pile.(!low) in
      pile.(!low) <- pile.(!high);
      pile.(!high) <- held;
      incr low;
      decr high
    done;
    incr flips
  done;
  !flips

(* Step to the next permutation, if there is one. *)
let rec advance (order : int array) turns i =
  i < Array.length order && begin
    let first = order.(0) in
    for j = 0 to i - 1 do order.(j) <- order.(j + 1) done;
    order.(i) <- first;
    turns.(i) <- turns.(i) + 1;
    turns.(i) <= i || (turns.(i) <- 0; advance order turns (i + 1))
  end

let () =
  let n = int_of_string Sys.argv.(1) in
  let order = Array.init n Fun.id and turns = Array.make n 0 and pile = Array.make n 0 in
  let rec visit checksum most sign =
    for i = 0 to n - 1 do pile.(i) <- order.(i) done;
    let flips = count_flips pile in
    let checksum = checksum + (sign * flips) and most = Int.max most flips in
    if advance order turns 1 then visit checksum most (-sign)
    else Printf.printf "%d %d\n" checksum most
  in
  visit 0 0 1
