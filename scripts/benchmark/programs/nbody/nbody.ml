(* The sun and the four gas giants, moved for a number of steps. Vectors are immutable. *)

type vec3 = { x : float; y : float; z : float }
type body = { mutable position : vec3; mutable velocity : vec3; mass : float }

let[@inline] plus a b = { x = a.x +. b.x; y = a.y +. b.y; z = a.z +. b.z }
let[@inline] minus a b = { x = a.x -. b.x; y = a.y -. b.y; z = a.z -. b.z }
let[@inline] times a k = { x = a.x *. k; y = a.y *. k; z = a.z *. k }
let[@inline] dot a b = (a.x *. b.x) +. (a.y *. b.y) +. (a.z *. b.z)

let advance bodies dt =
  let last = Array.length bodies - 1 in
  for i = 0 to last do
    for j = i + 1 to last do
      let a = bodies.(i) and b = bodies.(j) in
      let gap = minus a.position b.position in
      let squared = dot gap gap in
      let pull = dt /. (squared *. sqrt squared) in
      a.velocity <- minus a.velocity (times gap (b.mass *. pull));
      b.velocity <- plus b.velocity (times gap (a.mass *. pull))
    done
  done;
  Array.iter (fun b -> b.position <- plus b.position (times b.velocity dt)) bodies

let energy bodies =
  let total = ref 0. in
  bodies |> Array.iteri (fun i body ->
    total := !total +. (0.5 *. body.mass *. dot body.velocity body.velocity);
    for j = i + 1 to Array.length bodies - 1 do
      let gap = minus body.position bodies.(j).position in
      total := !total -. (body.mass *. bodies.(j).mass /. sqrt (dot gap gap))
    done);
  !total

let () =
  let steps = int_of_string Sys.argv.(1) in
  let vec (x, y, z) = { x; y; z } in
  let body position velocity mass = { position = vec position; velocity = vec velocity; mass } in
  let bodies = [|
    body (0.0, 0.0, 0.0) (-0.00039, -0.00328, 0.00002) 39.47842;
    body (4.84143, -1.16032, -0.10362) (0.60633, 2.81199, -0.02522) 0.03769;
    body (8.34337, 4.12480, -0.40352) (-1.01077, 1.82566, 0.00842) 0.01129;
    body (12.89437, -15.11115, -0.22331) (1.08279, 0.86871, -0.01083) 0.00172;
    body (15.37970, -25.91931, 0.17926) (0.97909, 0.59470, -0.03476) 0.00203;
  |] in
  Printf.printf "%.9f\n" (energy bodies);
  for _ = 1 to steps do
    advance bodies 0.01
  done;
  Printf.printf "%.9f\n" (energy bodies)
