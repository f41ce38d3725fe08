% Every line has the same members, however they are shared out among its cells.
% Reads folded/4. Defines fits/3, claim/5 and guess/3.

% cover: each member is somewhere in each line. That foretells little.
fits(A,(W,Z),cover) :- word(A,(W,Z)), folded(A,W,union,X), universe(A,X?Z).
claim(A,D,cover,1,20) :- holds(A,D,cover), shape(D,K,_), K > 1.

% tally: each member is in as many cells of each line. Three cells' union, parity and intersection fix that number.
fits(A,(((nil,X),Y),Z),tally(X?Y?Z,X^Y^Z,X&Y&Z)) :- word(A,(((nil,X),Y),Z)), plural(A).
claim(A,D,tally(U,P,I),K-1,10) :- holds(A,D,tally(U,P,I)), shape(D,K,_).

guess(A,D,P^X^Y^Z) :- probe(A,D,(((nil,X),Y),Z)), shape(D,K,_), upto(A,D,K-1,tally(_,P,_)).
