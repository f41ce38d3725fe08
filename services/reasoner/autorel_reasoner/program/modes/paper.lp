% The paper's method: the objects are split into categories, and an option is a solution if, with it in the blank,
% every argument of those categories has an operator.
% Reads operated/2, split/2, basic/2 and whole/2. Defines score/2.

#include "operators.lp".

% An operator on a category's whole objects settles all their traits.
settled(O,G) :- option(O), split(_,G), operated(O,A) : basic(G,A).
settled(O,G) :- whole(G,A), operated(O,A).
satisfies(O,S) :- option(O), split(S,_), settled(O,G) : split(S,G).

% The paper does not say which split. It is the finest of those that have a solution.
size(S,N) :- satisfies(_,S), N = #count { G : split(S,G) }.
chosen(S) :- size(S,N), (-N,S) <= (-M,T) : size(T,M).
score(O,1) :- satisfies(O,S), chosen(S).
