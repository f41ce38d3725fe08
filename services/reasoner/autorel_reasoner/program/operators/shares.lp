% Every line has the same members, however they are shared out among its cells.
% Reads pair/4, model/5 and universe/2. Defines fits/3 and claim/6.

% cover: each member is somewhere in each line. That foretells little.
fits(L,cover,Z) :- universe(A,U), pair(L,A,X,Y), ends(L,Z), X?Y?Z = U.
claim(A,W,cover,distribution,1,20) :- plural(A), holds(A,W,cover), shape(W,K,3), K > 1.
merges(union,cover).

% tally: each member is in as many cells of each line. Three cells' union, parity and intersection fix that number.
fits(at(A,D,K,R),tally(U,P,I),Z) :- plural(A), model(A,D,E,F,G), (U,P,I) = (E?F?G,E^F^G,E&F&G),
                                    pair(at(A,D,K,R),A,X,Y), Z = P^X^Y, X?Y?Z = U, X&Y&Z = I.
claim(A,D,tally(U,P,I),distribution,K-1,10) :- plural(A), holds(A,D,tally(U,P,I)), shape(D,K,3).
