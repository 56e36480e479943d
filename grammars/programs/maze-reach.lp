% Parents lead from every cell to the root, which makes the maze a spanning tree of the grid.
% Needs parent from maze-core.
#defined missing_way/4.

linked(1, 1).
linked(X, Y) :- parent(X, Y, _, _).

% Each cell has a parent, so it is enough that no pointer leaves the grid and none closes a cycle.
% The solver tests that much faster than it follows chains of parents.
:- parent(X, Y, DX, DY), not linked(X + DX, Y + DY).
:- parent(X, Y, DX, DY), missing_way(X, Y, DX, DY).
:- parent(X, Y, DX, DY), parent(X + DX, Y + DY, -DX, -DY).
#edge ((X, Y), (X + DX, Y + DY)) : parent(X, Y, DX, DY).
