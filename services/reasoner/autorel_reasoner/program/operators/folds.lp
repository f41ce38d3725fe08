% What operators that combine cells share: one cell of a line, the target, is made of the others.
% Reads form(Argument,Direction,Combination,Target), and folded/5 from each combination. Target 0 combines all cells.
% Defines pending/6, for a combination to take a step, and outcome/5.

% The operands are the cells other than the target, in order.
target(0..N) :- shape(_,_,N).
next(T,I,I+1) :- target(T), target(I), I+1 != T.
next(T,I,I+2) :- target(T), target(I), I+1 = T.
final(D,T,N) :- shape(D,_,N), target(T), T < N.
final(D,N,N-1) :- shape(D,_,N).
combinable(D,N) :- straight(D), shape(D,_,N), N > 2.

folded(L,Op,T,I,X) :- line(L,A,D), form(A,D,Op,T), next(T,0,I), at(L,I,X).
pending(L,Op,T,J,X,Y) :- folded(L,Op,T,I,X), next(T,I,J), at(L,J,Y).

% The operands give X, and the target holds Z.
outcome(L,Op,T,X,Z) :- folded(L,Op,T,I,X), line(L,_,D), final(D,T,I), at(L,T,Z).

% The result is expected last.
target_cost(D,N,0) :- shape(D,_,N).
target_cost(D,1,10) :- shape(D,_,_).
target_cost(D,2,20) :- shape(D,_,3).
