(* The spectral norm of an n by n corner of an infinite matrix, by the power method. *)

let[@inline] entry i j = 1. /. float (((i + j) * (i + j + 1) / 2) + i + 1)

let multiply v out =
  for i = 0 to Array.length out - 1 do
    let sum = ref 0. in
    for j = 0 to Array.length v - 1 do sum := !sum +. (entry i j *. v.(j)) done;
    out.(i) <- !sum
  done

let multiply_transposed v out =
  for i = 0 to Array.length out - 1 do
    let sum = ref 0. in
    for j = 0 to Array.length v - 1 do sum := !sum +. (entry j i *. v.(j)) done;
    out.(i) <- !sum
  done

let () =
  let n = int_of_string Sys.argv.(1) in
  let u = Array.make n 1. and v = Array.make n 0. and between = Array.make n 0. in
  for _ = 1 to 10 do
    multiply u between;
    multiply_transposed between v;
    multiply v between;
    multiply_transposed between u
  done;
  let uv = ref 0. and vv = ref 0. in
  for i = 0 to n - 1 do
    uv := !uv +. (u.(i) *. v.(i));
    vv := !vv +. (v.(i) *. v.(i))
  done;
  Printf.printf "%.9f\n" (sqrt (!uv /. !vv))
