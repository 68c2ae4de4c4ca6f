(* The product of two n by n matrices, each an array of rows. *)

let sample n step =
  Array.init n (fun i -> Array.init n (fun j -> float (((i * step) + j) mod 17) /. 8.))

let product a b =
  let n = Array.length a in
  let c = Array.make_matrix n n 0. in
  for i = 0 to n - 1 do
    for k = 0 to n - 1 do
      let factor = a.(i).(k) in
      for j = 0 to n - 1 do
        c.(i).(j) <- c.(i).(j) +. (factor *. b.(k).(j))
      done
    done
  done;
  c

let () =
  let n = int_of_string Sys.argv.(1) in
  let c = product (sample n 3) (sample n 5) in
  Printf.printf "%.6f\n" (Array.fold_left (Array.fold_left ( +. )) 0. c)
