% The player can fetch the gem, bring it to the altar and reach the exit. Nothing but a wall is ever
% in the way, so that is to say that all three lie in the open region around the start.
% Needs tile from level-core.

in_open_region(T) :- start(T), not sprite(T, wall).
in_open_region(U) :- in_open_region(T), adj(T, U), not sprite(U, wall).

:- sprite(T, (gem; altar)), not in_open_region(T).

completed :- finish(T), in_open_region(T).
:- not completed.
