% As few passages as possible run up or down. With maze-reach that is one between each two rows.
% Needs parent from maze-core.

vertical(X, Y) :- parent(X, Y, 0, _).

#minimize { 1, X, Y : vertical(X, Y) }.
