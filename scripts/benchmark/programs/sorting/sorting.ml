(* Points sorted by their distance from a centre, with the library's merge sort and a closure. *)

type point = { x : int; y : int }

let seed = ref 42

let random_below limit =
  seed := !seed * 48271 mod 2147483647;
  !seed mod limit

let random_point () =
  let x = random_below 10_000 in
  { x; y = random_below 10_000 }

let distance a b = abs (a.x - b.x) + abs (a.y - b.y)

let () =
  let n = int_of_string Sys.argv.(1) in
  let points = Array.init n (fun _ -> random_point ()) in
  for _ = 1 to 4 do
    let centre = random_point () in
    Array.stable_sort (fun a b -> compare (distance a centre) (distance b centre)) points;
    let mix sum point = ((sum * 31) + point.x) mod 1_000_000_007 in
    Printf.printf "%d\n" (Array.fold_left mix 0 points)
  done
