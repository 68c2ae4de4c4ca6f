(* Edit distances between pairs of random strands, each by a full dynamic-programming table. *)

let seed = ref 42

let random_below limit =
  seed := !seed * 48271 mod 2147483647;
  !seed mod limit

let strand length = String.init length (fun _ -> "ACGT".[random_below 4])

let distance a b =
  let rows = String.length a and columns = String.length b in
  let table = Array.make_matrix (rows + 1) (columns + 1) 0 in
  for i = 0 to rows do table.(i).(0) <- i done;
  for j = 0 to columns do table.(0).(j) <- j done;
  for i = 1 to rows do
    for j = 1 to columns do
      let cost = if a.[i - 1] = b.[j - 1] then 0 else 1 in
      let gap = Int.min table.(i - 1).(j) table.(i).(j - 1) + 1 in
      table.(i).(j) <- Int.min gap (table.(i - 1).(j - 1) + cost)
    done
  done;
  table.(rows).(columns)

let () =
  let pairs = int_of_string Sys.argv.(1) and total = ref 0 in
  for pair = 0 to pairs - 1 do
    let a = strand (400 + (pair mod 100)) in
    let b = strand (500 - (pair mod 100)) in
    total := !total + distance a b
  done;
  Printf.printf "%d\n" !total
