% Every cell but the root, at the top left, points one way. A passage joins it to that parent.
% Nothing here stops a cycle, or a pointer that leaves the grid.
#const width = 5.
#const height = width.
#defined missing_cell/2.

dim(1..width).
cell(X, Y) :- dim(X), Y = 1..height, not missing_cell(X, Y).
compass(0, -1; 1, 0; 0, 1; -1, 0).

{ parent(X, Y, DX, DY) : compass(DX, DY) } = 1 :- cell(X, Y), (X, Y) != (1, 1).

% Left to itself the solver all but never makes some mazes. So it tries the pointers in an order
% that is scrambled by the seed.
#const random_seed = 0.
#heuristic parent(X, Y, DX, DY) : cell(X, Y), compass(DX, DY). [1, sign]
#heuristic parent(X, Y, DX, DY) : cell(X, Y), compass(DX, DY),
    A = (random_seed \ 32749 + 211 * X + 7177 * Y + 1543 * (DX + 3 * DY + 3)) \ 32749,
    B = (A * A + random_seed / 32749) \ 32719,
    C = (B * B + A) \ 32717. [C + 1, init]

#show parent/4.
