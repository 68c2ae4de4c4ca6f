(* Dijkstra's shortest paths in a random graph of n nodes, with a binary heap and a map of costs. *)

type step = { node : int; cost : int }
type heap = { mutable items : step array; mutable length : int }

let push heap step =
  if heap.length = Array.length heap.items then
    heap.items <- Array.append heap.items (Array.make (heap.length + 5) step);
  let rec rise at =
    let parent = (at - 1) / 2 in
    if at > 0 && step.cost < heap.items.(parent).cost then begin
      heap.items.(at) <- heap.items.(parent);
      rise parent
    end else heap.items.(at) <- step
  in
  rise heap.length;
  heap.length <- heap.length + 1

let pop heap =
  let items = heap.items and length = heap.length - 1 in
  let least = items.(0) and last = items.(length) in
  let rec sink at =
    let left = (2 * at) + 1 in
    let child =
      if left + 1 < length && items.(left + 1).cost < items.(left).cost then left + 1 else left in
    if child < length && items.(child).cost < last.cost then begin
      items.(at) <- items.(child);
      sink child
    end else items.(at) <- last
  in
  sink 0;
  heap.length <- length;
  least

let seed = ref 42

let random_below limit =
  seed := !seed * 48271 mod 2147483647;
  !seed mod limit

let search graph start =
  let costs = Hashtbl.create 8 and heap = { items = [||]; length = 0 } in
  Hashtbl.replace costs start 0;
  push heap { node = start; cost = 0 };
  while heap.length > 0 do
    let here = pop heap in
    if here.cost <= Hashtbl.find costs here.node then
      graph.(here.node) |> Array.iter (fun edge ->
        let cost = here.cost + edge.cost in
        match Hashtbl.find_opt costs edge.node with
        | Some known when known <= cost -> ()
        | _ ->
            Hashtbl.replace costs edge.node cost;
            push heap { node = edge.node; cost })
  done;
  costs

let () =
  let n = int_of_string Sys.argv.(1) in
  let random_edge _ =
    let node = random_below n in
    { node; cost = 1 + random_below 100 }
  in
  let graph = Array.init n (fun _ -> Array.init 5 random_edge) in
  for start = 0 to 9 do
    let costs = search graph start in
    Printf.printf "%d %d\n" (Hashtbl.length costs) (Hashtbl.fold (fun _ -> ( + )) costs 0)
  done
