% One play of a level, for programs that add rules about it to level-sim. The player is in state 1
% until leaving the gem's tile with the gem, in state 2 until leaving it on the altar, and must then
% reach the exit in state 3. touch(T, S) is any set of tiles and states that the player can get to.

touch(T, 1) :- start(T).

gg_leaves(T, S) :- touch(T, S).
gg_leaves(T, 2) :- touch(T, 1), sprite(T, gem).
gg_leaves(T, 3) :- touch(T, 2), sprite(T, altar).

{ touch(U, S) } :- gg_leaves(T, S), adj(T, U), in_open_region(U).
:- finish(T), not touch(T, 3).
