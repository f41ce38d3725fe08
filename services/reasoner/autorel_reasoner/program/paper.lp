% The paper's two resolutions, with its seven operators alone.
% Reads holds/3, keeps/4 and split/3. Defines admitted/3, score/2 and fitting/1.

admitted(A,D,Op) :- mode(_), holds(A,D,Op), straight(D), shape(D,_,N), basic(B), Op = (combine(B,N);complement(B)).
admitted(A,D,steady(M)) :- mode(_), holds(A,D,steady(M)), straight(D), M = (same;plus(_);times(_);over(_);shift(_);turn(_)).

% With one value a cell, the complement of the symmetric difference is the Latin square.
admitted(A,D,distribution(R)) :- mode(_), holds(A,D,distribution(R)), not plural(A).

% mode(paper): an option is a solution if, in some split, every argument has an operator.
operated(O,A) :- mode(_), keeps(O,A,_,_).
covered(O,A) :- operated(O,A).
covered(O,B) :- operated(O,A), implies(A,B).
fitting(O) :- mode(paper), operated(O,B), split(Y,S,B), not derived(B), covered(O,A) : split(Y,S,A), not derived(A).
score(O,10) :- mode(paper), fitting(O).
score(O,0) :- mode(paper), option(O,_), not fitting(O).

% mode(count): options are ranked by the flat number of arguments that have one.
score(O,10*N) :- mode(count), option(O,_), N = #count { A : operated(O,A) }.
fitting(O) :- mode(count), operated(O,_).
