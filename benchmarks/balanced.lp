% An n×n grid with k black cells in each line, all connected:  python -m clingo balanced.lp -c n=6 -c k=3
{ black(Y, 1..n) } = k :- Y = 1..n.
:- X = 1..n, not { black(1..n, X) } = k.

% Paint spreads from the leftmost black cell of the top row, and has to cover every black cell.
clear_before(1).
clear_before(X + 1) :- clear_before(X), not black(1, X), X < n.
painted(1, X) :- clear_before(X), black(1, X).

move(-1, 0; 1, 0; 0, -1; 0, 1).
painted(Y + DY, X + DX) :- painted(Y, X), move(DY, DX), black(Y + DY, X + DX).
:- black(Y, X), not painted(Y, X).
