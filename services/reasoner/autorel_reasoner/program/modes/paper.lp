% The paper's method: an option is a solution if, in some split, every argument has an operator.
% Reads operated/2 and split/3. Defines score/2 and fitting/1.

#include "operators.lp".

covered(O,A) :- operated(O,A).
covered(O,B) :- operated(O,A), implies(A,B).
fitting(O) :- option(O,_), leading(O,B), split(objects,S,B), covered(O,A) : split(objects,S,A), not derived(A).
score(O,10) :- fitting(O).
score(O,0) :- option(O,_), not fitting(O).
