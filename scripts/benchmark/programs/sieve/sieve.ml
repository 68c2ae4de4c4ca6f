(* The sieve of Eratosthenes, for a number of limits just over a million. *)

let count_primes limit =
  let composite = Bytes.make (limit + 1) '\000' in
  let count = ref 0 in
  for i = 2 to limit do
    if Bytes.get composite i = '\000' then begin
      incr count;
      let multiple = ref (i * i) in
      while !multiple <= limit do
        Bytes.set composite !multiple '\001';
        multiple := !multiple + i
      done
    end
  done;
  !count

let () =
  let rounds = int_of_string Sys.argv.(1) and total = ref 0 in
  for round = 0 to rounds - 1 do
    total := !total + count_primes (1_000_000 + (100 * round))
  done;
  Printf.printf "%d\n" !total
