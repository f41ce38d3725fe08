% The paper's method: the objects are split into categories, and an option is a solution if, with it in the blank,
% every argument of those categories has an operator.
% Reads operated/2, gain/3 and split/3. Defines score/2 and fitting/1.

#include "operators.lp".

% An argument needs no operator of its own if one that settles it has a better one.
covered(O,A) :- operated(O,A).
covered(O,B) :- operated(O,A), implies(A,B), not count(A), gain(O,A,X), X > Y : gain(0,B,Y).
satisfies(O,S) :- leading(O,B), split(objects,S,B), covered(O,A) : split(objects,S,A), not derived(A).

% The paper does not say which split. It is the one, of those that have a model, that says most about the matrix.
told(S,T) :- satisfies(O,S), O > 0, T = #sum { B,A : gain(0,A,B), split(objects,S,A), not derived(A) }.
chosen(S) :- told(S,T), (-T,S) <= (-U,Z) : told(Z,U).

fitting(O) :- satisfies(O,S), chosen(S), O > 0.
score(O,10) :- fitting(O).
score(O,0) :- option(O,_C), not fitting(O).
