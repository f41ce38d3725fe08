% The paper's set operators with their complements, and the difference of sets: the last cell is made of the others.
% Reads prefix/2 and word/2. Defines plural/1, folded/4, fits/3, claim/5, motion/4 and guess/3.

% Sets are combined only where some cell of the matrix holds other than one member.
plural(A) :- code(A,_,1), known(C), value(A,C,X), not code(A,_,X).

% folded(Argument,Word,Operator,Set): the word's cells combined.
folded(A,(nil,X),Op,X) :- prefix(A,(nil,X)), plural(A), set_cost(Op,_).
folded(A,(W,Y),union,X?Y) :- start(A,(W,Y)), folded(A,W,union,X).
folded(A,(W,Y),intersection,X&Y) :- start(A,(W,Y)), folded(A,W,intersection,X).
folded(A,(W,Y),symmetric_difference,X^Y) :- start(A,(W,Y)), folded(A,W,symmetric_difference,X).
folded(A,(W,Y),difference,X&~Y) :- start(A,(W,Y)), folded(A,W,difference,X).
start(A,W) :- prefix(A,(W,_)), plural(A).
set_cost(union,15; intersection,20; symmetric_difference,22; difference,20).

fits(A,(W,Z),combine(Op)) :- word(A,(W,Z)), folded(A,W,Op,Z).

% It foretells the last cell of each line, and more where it holds across them too.
claim(A,D,combine(Op),K+M*(N-1),C) :- holds(A,D,combine(Op)), shape(D,K,N), N > 2, set_cost(Op,C),
                                      M = #count { E : holds(A,E,combine(Op)), E != D, K > 2 }.

% Complements are taken among the values that the matrix shows.
universe(A,U) :- plural(A), U = #sum { B : known(C), member(A,C,V), code(A,V,B) }.
fits(A,(W,Z),complement(Op)) :- word(A,(W,Z)), universe(A,U), folded(A,W,Op,U^Z), Op != difference.
claim(A,D,complement(Op),K,45) :- holds(A,D,complement(Op)), shape(D,K,_).

% split: the first or the middle cell is the union of the other two.
fits(A,(((nil,X),Y),Z),split(1)) :- word(A,(((nil,X),Y),Z)), plural(A), X = Y?Z.
fits(A,(((nil,X),Y),Z),split(2)) :- word(A,(((nil,X),Y),Z)), plural(A), Y = X?Z.
claim(A,D,split(T),K,15+20*T) :- holds(A,D,split(T)), shape(D,K,_).

% grow: each cell has all of the one before, and more; or the reverse. That foretells little.
fits(A,(((nil,X),Y),Z),grow(1)) :- word(A,(((nil,X),Y),Z)), plural(A), X&Y = X, Y&Z = Y, X != Y, Y != Z.
fits(A,(((nil,X),Y),Z),grow(-1)) :- word(A,(((nil,X),Y),Z)), plural(A), X&Y = Y, Y&Z = Z, X != Y, Y != Z.
claim(A,D,grow(S),K-1,30) :- holds(A,D,grow(S)), shape(D,K,_).

% As a motion, the same members come and go.
motion(A,X,Y,toggle(X^Y)) :- change(A,X,Y), plural(A), X != Y.
price(toggle(B),20) :- code(_,_,B).
guess(A,D,X^P) :- taken(A,D,toggle(P)), beside(A,D,X,_).

% The blank may hold what the line lacks without it.
guess(A,D,X^Z) :- probe(A,D,(W,Z)), folded(A,W,_,X).
guess(A,D,U^X^Z) :- probe(A,D,(W,Z)), folded(A,W,Op,X), shape(D,K,_), upto(A,D,K-1,complement(Op)), universe(A,U).
