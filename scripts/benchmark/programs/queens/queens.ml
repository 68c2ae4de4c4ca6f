(* The ways to place n queens on an n by n board, by backtracking. *)

type board = { size : int; columns : bool array; rising : bool array; falling : bool array }

let mark board row column taken =
  board.columns.(column) <- taken;
  board.rising.(row + column) <- taken;
  board.falling.(row - column + board.size) <- taken

let rec solutions board row =
  if row = board.size then 1
  else begin
    let count = ref 0 in
    for column = 0 to board.size - 1 do
      if not (board.columns.(column) || board.rising.(row + column)
              || board.falling.(row - column + board.size)) then begin
        mark board row column true;
        count := !count + solutions board (row + 1);
        mark board row column false
      end
    done;
    !count
  end

let () =
  let n = int_of_string Sys.argv.(1) in
  let free length = Array.make length false in
  let board = { size = n; columns = free n; rising = free (2 * n); falling = free (2 * n) } in
  Printf.printf "%d\n" (solutions board 0)
