(* How often each of n words occurs, counted in a hash table with string keys. *)

let seed = ref 42

let random_below limit =
  seed := !seed * 48271 mod 2147483647;
  !seed mod limit

let random_word _ =
  String.init (3 + random_below 8) (fun _ -> Char.chr (Char.code 'a' + random_below 26))

let () =
  let n = int_of_string Sys.argv.(1) in
  let vocabulary = Array.init 50_000 random_word in
  let endings = [| ""; "s"; "ed"; "ing" |] in
  let counts = Hashtbl.create 8 in
  for _ = 1 to n do
    let stem = vocabulary.(random_below (1 + random_below (Array.length vocabulary))) in
    let word = stem ^ endings.(random_below 4) in
    match Hashtbl.find_opt counts word with
    | Some count -> incr count
    | None -> Hashtbl.add counts word (ref 1)
  done;
  let add word count sum = sum + (String.length word * !count * !count) in
  Printf.printf "%d %d\n" (Hashtbl.length counts) (Hashtbl.fold add counts 0)
