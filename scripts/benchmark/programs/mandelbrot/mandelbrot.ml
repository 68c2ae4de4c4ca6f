(* The Mandelbrot set on an n by n grid: the points inside, and the steps taken. *)

let escape_time cx cy limit =
  let x = ref 0. and y = ref 0. and steps = ref 0 in
  while !steps < limit && (!x *. !x) +. (!y *. !y) <= 4. do
    let next_x = (!x *. !x) -. (!y *. !y) +. cx in
    y := (2. *. !x *. !y) +. cy;
    x := next_x;
    incr steps
  done;
  !steps

let () =
  let n = int_of_string Sys.argv.(1) in
  let limit = 200 and inside = ref 0 and total = ref 0 in
  for row = 0 to n - 1 do
    for column = 0 to n - 1 do
      let cx = (2. *. float column /. float n) -. 1.5 in
      let cy = (2. *. float row /. float n) -. 1. in
      let steps = escape_time cx cy limit in
      if steps = limit then incr inside;
      total := !total + steps
    done
  done;
  Printf.printf "%d %d\n" !inside !total
