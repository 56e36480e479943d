% What makes a level look built: thick walls, a gem in a nook, and an altar in an open hall.
% Needs tile from level-core.

% Half of the tiles are walls, and every wall has two more beside it.
:- Tiles = #count { T : tile(T) }, not Tiles / 2 { sprite(T, wall) : tile(T) }.
:- sprite(T, wall), not 2 { sprite(U, wall) : adj(T, U) }.

% The gem is walled on three sides.
:- sprite(T, gem), not 3 { sprite(U, wall) : adj(T, U) }.

% The altar is away from the border, and no wall is two moves from it.
two_moves(T, V) :- adj(T, U), adj(U, V), T != V.
:- sprite(T, altar), not 4 { adj(T, U) : adj(T, U) }.
:- sprite(T, altar), two_moves(T, V), sprite(V, wall).
