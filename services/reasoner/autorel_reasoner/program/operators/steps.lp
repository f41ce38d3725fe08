% Operators that go from cell to cell: constant, progression, shift, turn and mirror.
% Reads motion/4, moved/4 and fee/4. Defines fits/3, claim/6, change/3, moving/3 and used/2.

% steady: one motion takes each cell to the next, in every line.
change(A,X,Y) :- pair(_L,A,X,Y).
moving(A,M,Y) :- pair(_L,A,X,Y), motion(A,X,Y,M).
fits(L,steady(M),Z) :- pair(L,A,X,Y), motion(A,X,Y,M), moved(A,M,Y,Z).
used(A,M) :- holds(A,_W,steady(M)).
claim(A,D,steady(M),Name,K*(N-1),C) :- holds(A,D,steady(M)), shape(D,K,N), fee(A,M,Name,C).

% A line of two cells has just the one step.
change(A,X,Z) :- single(at(A,D,K,R),A,X), straight(D), ends(at(A,D,K,R),Z).
fits(at(A,D,K,R),steady(M),Z) :- single(at(A,D,K,R),A,X), straight(D), ends(at(A,D,K,R),Z), motion(A,X,Z,M).

% even: each line is steady with a step of its own. Going there and back does not count.
fits(L,even,Z) :- pair(L,_A,X,_Y), fits(L,steady(_M),Z), X != Z.
fits(L,even,X) :- pair(L,_A,X,X).
price(even,progression,0,35).
slides(even).

% parallel: the two steps of a line differ, but every line takes the same two.
change(A,Y,Z) :- model(A,D,_X,Y,Z), straight(D), not long(D).
second(at(A,D,K,R),A,M,N,Y) :- model(A,D,P,Q,S), straight(D), not long(D), motion(A,P,Q,M), motion(A,Q,S,N), M != N,
                               pair(at(A,D,K,R),A,X,Y), motion(A,X,Y,M).
moving(A,N,Y) :- second(_L,A,_M,N,Y).
fits(L,parallel(M,N),Z) :- second(L,A,M,N,Y), moved(A,N,Y,Z).
used(A,(M;N)) :- holds(A,_D,parallel(M,N)).
claim(A,D,parallel(M,N),same_change,2*K,C+E+65) :- holds(A,D,parallel(M,N)), shape(D,K,3), fee(A,M,_F,C), fee(A,N,_G,E).

% quickening: along a long line, each step is greater than the last by the same amount.
fits(at(A,D,K,R),quickening(S),2*Y-X+S) :- long(D), model(A,D,P,Q,V), linear(A), S = V-2*Q+P, S != 0,
                                           pair(at(A,D,K,R),A,X,Y).
claim(A,D,quickening(S),progression,K*(N-2)-1,20) :- long(D), holds(A,D,quickening(S)), shape(D,K,N).
