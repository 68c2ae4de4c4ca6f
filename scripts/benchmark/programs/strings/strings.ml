(* A number of comma-separated reports, each built line by line, then split and added up. *)

let seed = ref 42

let random_below limit =
  seed := !seed * 48271 mod 2147483647;
  !seed mod limit

let contains text part =
  let length = String.length part in
  let rec matches start i = i = length || (text.[start + i] = part.[i] && matches start (i + 1)) in
  let rec from start =
    start + length <= String.length text && (matches start 0 || from (start + 1))
  in
  from 0

let report rows =
  let goods = [| "apple"; "banana"; "cherry"; "damson"; "elderberry" |] in
  let text = Buffer.create 64 in
  for row = 0 to rows - 1 do
    let name = goods.(random_below (Array.length goods)) in
    Printf.bprintf text "%d,%s,%d\n" row name (random_below 100_000)
  done;
  Buffer.contents text

let add_up text =
  let add total line =
    match String.split_on_char ',' line with
    | [ row; name; amount ] ->
        total + int_of_string row + (if contains name "err" then int_of_string amount else 0)
    | _ -> total
  in
  List.fold_left add 0 (String.split_on_char '\n' text)

let () =
  let reports = int_of_string Sys.argv.(1) and bytes = ref 0 and total = ref 0 in
  for _ = 1 to reports do
    let text = report 10_000 in
    bytes := !bytes + String.length text;
    total := !total + add_up text
  done;
  Printf.printf "%d %d\n" !bytes !total
