% One number of a line is the sum of the others. With the first as the target, that is a difference.
% Reads pending/6 and outcome/5. Defines form/4, folded/5, fits/2, claim/5 and guess/3.

folded(L,sum,T,I,X+Y) :- pending(L,sum,T,I,X,Y).
form(A,D,sum,T) :- number(A), not cycle(A,_), combinable(D,_), target_cost(D,T,_).

% The sum may be off by a constant, the same in every line.
fits(L,sum(T,Z-X)) :- outcome(L,sum,T,X,Z).

% A measured scale has no natural zero, so a small offset is cheap there. Any other costs as much as a value.
offset(A,S) :- holds(A,_,sum(_,S)).
cheap(A,0,0) :- offset(A,0).
cheap(A,S,8*S) :- offset(A,S), measured(A), S = 1..3.
offset_cost(A,S,C) :- cheap(A,S,C).
offset_cost(A,S,B+20) :- offset(A,S), not cheap(A,S,_), surprise(A,B).
claim(A,D,sum(T,S),K,10+C+E/2) :- holds(A,D,sum(T,S)), shape(D,K,_), offset_cost(A,S,C), target_cost(D,T,E).

% The blank may hold what the probe is off by.
expected(A,D,T,S) :- shape(D,K,_), upto(A,D,K-1,sum(T,S)).
guess(A,D,X+S) :- probe(L,A,D), outcome(L,sum,T,X,_), expected(A,D,T,S), gap(D,T).
guess(A,D,Z-X-S) :- probe(L,A,D), outcome(L,sum,T,X,Z), expected(A,D,T,S), not gap(D,T), Z-X-S >= 0.
