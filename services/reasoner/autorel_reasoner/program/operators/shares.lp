% Every line has the same members, however they are shared out among its cells.
% Reads outcome/5 and folded/5. Defines fits/2, claim/5 and guess/3.

% The line's cells taken together.
together(L,Op,Y) :- outcome(L,Op,N,X,Z), line(L,_,D), shape(D,_,N), (Op,Y) = ((union,X?Z);(intersection,X&Z);(symmetric_difference,X^Z)).

% cover: each member is somewhere in each line. That foretells little.
fits(L,cover) :- together(L,union,U), line(L,A,_), universe(A,U).
claim(A,D,cover,1,20) :- holds(A,D,cover), shape(D,K,_), K > 1.

% tally: each member is in as many cells of each line. Three cells' union, parity and intersection fix that number.
fits(L,tally(U,P,I)) :- together(L,union,U), together(L,symmetric_difference,P), together(L,intersection,I),
                        line(L,_,D), shape(D,_,3).
claim(A,D,tally(U,P,I),K-1,10) :- holds(A,D,tally(U,P,I)), shape(D,K,_).

guess(A,D,P^Q) :- probe(L,A,D), together(L,symmetric_difference,Q), shape(D,K,_), upto(A,D,K-1,tally(_,P,_)).
