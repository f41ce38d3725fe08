% Operators that go from cell to cell: constant, progression, shift, turn and mirror.
% Reads at/3 and motion/4. Defines fits/2, claim/5 and guess/3.

step(L,A,I,X,Y) :- at(L,I,X), at(L,I+1,Y), line(L,A,D), straight(D).
change(A,X,Y) :- step(_,A,_,X,Y).
moves(L,I,M) :- step(L,A,I,X,Y), motion(A,X,Y,M).
moves(L,I,same) :- at(L,I,X), at(L,I+1,X).

% steady: one motion takes each cell to the next, in every line.
run(L,2,M) :- moves(L,1,M).
run(L,I+1,M) :- run(L,I,M), moves(L,I,M).
fits(L,steady(M)) :- run(L,N,M), line(L,_,D), shape(D,_,N).
claim(A,D,steady(same),K*(N-1),0) :- holds(A,D,steady(same)), shape(D,K,N), straight(D).
claim(A,D,steady(same),K*(N-1),10) :- holds(A,D,steady(same)), shape(D,K,N), not straight(D).
claim(A,D,steady(M),K*(N-1),C) :- holds(A,D,steady(M)), shape(D,K,N), motion_cost(A,M,C), M != same.

% even: each line is steady, with a step of its own.
fits(L,even) :- fits(L,steady(_)), at(L,1,X), at(L,3,Y), X != Y, line(L,_,D), straight(D).
fits(L,even) :- fits(L,steady(same)), at(L,3,_), line(L,_,D), straight(D).
claim(A,D,even,K*(N-2),35) :- holds(A,D,even), shape(D,K,N).

% parallel: the two steps of a line differ, but every line takes the same two.
fits(L,parallel(M,N)) :- moves(L,1,M), moves(L,2,N), M != N, line(L,_,D), straight(D), shape(D,_,3).
claim(A,D,parallel(M,N),2*K,C+E+50) :- holds(A,D,parallel(M,N)), shape(D,K,_),
                                      motion_cost(A,M,C), motion_cost(A,N,E).

% ends: the last cell is the first one mirrored, whatever lies between.
fits(L,ends(mirror(S))) :- at(L,1,X), at(L,3,Y), line(L,A,D), straight(D), shape(D,_,3), moved(A,mirror(S),X,Y).
claim(A,D,ends(M),K,40) :- holds(A,D,ends(M)), shape(D,K,_).

% The blank may hold its neighbour's value, moved on or back as other cells are.
beside(A,D,X,S) :- probe(L,A,D), gap(D,G), S = (-1;1), at(L,G-S,X).
taken(A,D,M) :- moves((A,D,1,0,none),I,M), shape(D,K,_), K > 1.
taken(A,D,M) :- probe(L,A,D), moves(L,I,M), not gap(D,I), not gap(D,I+1).
guess(A,D,X) :- beside(A,D,X,_).
guess(A,D,X+S*P) :- beside(A,D,X,S), taken(A,D,plus(P)).
guess(A,D,((X+S*P)\N+N)\N) :- beside(A,D,X,S), taken(A,D,shift(P)), cycle(A,N).
guess(A,D,X*P) :- beside(A,D,X,S), taken(A,D,M), (S,M) = ((1,times(P));(-1,over(P))), |X| < 10**9/P.
guess(A,D,X/P) :- beside(A,D,X,S), taken(A,D,M), (S,M) = ((1,over(P));(-1,times(P))).
guess(A,D,X^P) :- beside(A,D,X,_), taken(A,D,toggle(P)).
guess(A,D,Y) :- beside(A,D,X,1), taken(A,D,M), moved(A,M,X,Y).
