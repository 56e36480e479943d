% Every cell but the root, at the top left, points one way. A passage joins it to that parent.
% Nothing here stops a cycle, or a pointer that leaves the grid.
#const width = 5.
#const height = width.
#defined missing_cell/2.

dim(1..width).
cell(X, Y) :- dim(X), Y = 1..height, not missing_cell(X, Y).
compass(0, -1; 1, 0; 0, 1; -1, 0).

{ parent(X, Y, DX, DY) : compass(DX, DY) } = 1 :- cell(X, Y), (X, Y) != (1, 1).

#show parent/4.
