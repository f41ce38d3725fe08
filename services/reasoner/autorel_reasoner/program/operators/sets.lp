% The paper's set operators with their complements, and the difference of sets.
% Reads pending/6 and outcome/5. Defines form/4, folded/5, fits/2, claim/5 and guess/3.

folded(L,union,T,I,X?Y) :- pending(L,union,T,I,X,Y).
folded(L,intersection,T,I,X&Y) :- pending(L,intersection,T,I,X,Y).
folded(L,symmetric_difference,T,I,X^Y) :- pending(L,symmetric_difference,T,I,X,Y).
folded(L,difference,T,I,X&~Y) :- pending(L,difference,T,I,X,Y).
basic(union;intersection;symmetric_difference).
set_cost(union,15;intersection,20;symmetric_difference,22;difference,20).

form(A,D,Op,N) :- plural(A), combinable(D,N), set_cost(Op,_).
form(A,D,union,1..2) :- plural(A), combinable(D,3).

fits(L,combine(Op,T)) :- outcome(L,Op,T,X,X), set_cost(Op,_).
claim(A,D,combine(Op,T),K,C+2*E) :- holds(A,D,combine(Op,T)), shape(D,K,_), set_cost(Op,C), target_cost(D,T,E).

fits(L,complement(Op)) :- outcome(L,Op,N,X,Z), basic(Op), line(L,A,D), shape(D,_,N), universe(A,U), Z = U&~X.
claim(A,D,complement(Op),K,45) :- holds(A,D,complement(Op)), shape(D,K,_).

% The blank may hold what the probe lacks.
guess(A,D,X^Z) :- probe(L,A,D), outcome(L,Op,_,X,Z), set_cost(Op,_).
guess(A,D,U&~X) :- probe(L,A,D), outcome(L,Op,N,X,_), shape(D,K,N), upto(A,D,K-1,complement(Op)), universe(A,U).
