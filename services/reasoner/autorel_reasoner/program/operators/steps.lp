% Operators that go from cell to cell: constant, progression, shift, turn and mirror.
% Reads motion/4. Defines fits/3, claim/5, used/2 and guess/3.

% steady: one motion takes each cell to the next, in every line.
run(A,((nil,X),Y),M) :- prefix(A,((nil,X),Y)), motion(A,X,Y,M).
run(A,((W,X),Y),M) :- prefix(A,((W,X),Y)), run(A,(W,X),M), motion(A,X,Y,M).
fits(A,W,steady(M)) :- word(A,W), run(A,W,M).
used(A,M) :- holds(A,_,steady(M)).
claim(A,D,steady(M),K*(N-1),C) :- holds(A,D,steady(M)), shape(D,K,N), motion_cost(A,M,C).

% even: each line is steady with a step of its own. Going there and back does not count.
fits(A,(((W,X),Y),Z),even) :- fits(A,(((W,X),Y),Z),steady(_)), X != Z.
fits(A,W,even) :- fits(A,W,steady(same)).
claim(A,D,even,K*(N-2),35) :- holds(A,D,even), shape(D,K,N).

% parallel: the two steps of a line differ, but every line takes the same two.
fits(A,(((nil,X),Y),Z),parallel(M,N)) :- word(A,(((nil,X),Y),Z)), motion(A,X,Y,M), motion(A,Y,Z,N), M != N.
used(A,(M;N)) :- holds(A,_,parallel(M,N)).
claim(A,D,parallel(M,N),2*K,C+E+65) :- holds(A,D,parallel(M,N)), shape(D,K,_), motion_cost(A,M,C), motion_cost(A,N,E).

% The blank may hold its neighbour's value, moved on or back (S is 1 or -1) as other cells are.
beside(A,D,X,I-J) :- open(A,D), blank(B), place(D,K,I,B), place(D,K,J,C), |I-J| = 1, value(A,C,X).
taken(A,D,M) :- open(A,D), shape(D,K,_), place(D,(1;K),I,C), place(D,L,I,C), place(D,L,I+1,E),
                value(A,C,X), value(A,E,Y), motion(A,X,Y,M).
guess(A,D,X) :- beside(A,D,X,_).
guess(A,D,X+S*P) :- taken(A,D,plus(P)), beside(A,D,X,S).
guess(A,D,((X+S*P)\N+N)\N) :- taken(A,D,shift(P)), beside(A,D,X,S), cycle(A,N).
guess(A,D,X*P) :- taken(A,D,times(P)), beside(A,D,X,1), |X| < 10**9/P.
guess(A,D,X/P) :- taken(A,D,over(P)), beside(A,D,X,1).
