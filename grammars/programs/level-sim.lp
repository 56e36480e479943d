% The level can be completed. The player is in state 1 until leaving the gem's tile with the gem,
% in state 2 until leaving it on the altar, and must then reach the exit in state 3.
% touch(T, S) is any set of tiles and states that the player can get to.
% Needs tile from level-core.

touch(T, 1) :- start(T).

leaves(T, S) :- touch(T, S).
leaves(T, 2) :- touch(T, 1), sprite(T, gem).
leaves(T, 3) :- touch(T, 2), sprite(T, altar).

{ touch(U, S) } :- leaves(T, S), adj(T, U).
:- touch(T, _), sprite(T, wall).

completed :- finish(T), touch(T, 3).
:- not completed.
