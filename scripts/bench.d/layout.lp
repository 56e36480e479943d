% The peer for gg-layout: a cell of a square grid for each room, with no two in one cell and
% linked rooms near one another. It is an easier task, with no sizes and no corridors to route.
cell(1..side, 1..side).
1 { at(R, X, Y) : cell(X, Y) } 1 :- room(R).
:- cell(X, Y), 2 { at(R, X, Y) : room(R) }.
near(R, X, Y) :- at(R, U, V), cell(X, Y), |X - U| + |Y - V| <= 2.
:- link(A, B), at(A, X, Y), not near(B, X, Y).
#show at/3.
