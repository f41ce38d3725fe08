% Operators under which cells repeat: a constant, a period, a line that turns back, and a symmetric matrix. A value
% may also be that which another category had before, as when the inner shape becomes the outer one.
% Reads value/3, peer/2 and the grid's copies. Defines holds/3, allows/4, constant/2 and copying/2.

% likely(Argument,Source,Way): the first pair agrees.
likely(A,A,W) :- first_copy(W,C,E), value(A,C,X), value(A,E,X).
likely(A,B,W) :- peer(A,B), passing(W), first_copy(W,C,E), value(B,C,X), value(A,E,X).
repeats(A,B,W) :- likely(A,B,W), value(A,E,X) : copied(W,C,E), value(B,C,X).
constant(A,D) :- repeats(A,A,(constant,D)).

% What follows from a constant is no further rule.
copying(A,(constant,D)) :- constant(A,D), straight(D).
copying(A,(P,D)) :- repeats(A,A,(P,D)), not settled(A), not constant(A,D).
copying(A,(constant,D)) :- constant(A,D), not settled(A).
holds(A,W,copy) :- copying(A,W).
allows(A,W,copy,Z) :- copying(A,W), source(W,C), value(A,C,Z), value(A,E,Z) : source(W,E).
price(copy,repetition,0,10).

% In an analogy of two pairs, what changes in the first changes in the second.
pairs(rows) :- grid(2,2).
pairs(halves) :- grid(1,4).
changing(A,(constant,D)) :- pairs(D), basic(_,A), first_copy((constant,D),C,E), value(A,C,X), value(A,E,Y), X != Y.
allows(A,W,other,Z) :- changing(A,W), source(W,C), value(A,C,X), offered(A,Z), Z != X.
price(other,change,0,10).

passes(A,B,W) :- peer(A,B), repeats(A,B,W), not repeats(A,A,W).
allows(A,W,from(B),Z) :- passes(A,B,W), copies(W,C,E), blank(E), value(B,C,Z).
allows(B,W,to(A),Z) :- passes(A,B,W), copies(W,C,E), blank(C), value(A,E,Z).
price((from(B);to(A)),transfer,0,30) :- passes(A,B,_).
