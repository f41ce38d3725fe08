% The paper's operators alone, for its two resolutions. A constant is a progression by nothing, and with one value a
% cell, the complement of the symmetric difference is the Latin square.
% Reads allows/4 and offers/3. Defines operated/2, and shows which rules are the paper's.

paper((constant,D),copy) :- place(D,1,1,_), D != partners.
paper((shuffled,D),distribution) :- straight(D).
paper((steady,D),step(K,M)) :- straight(D), holds(_,(steady,D),step(K,M)), K = (plus;times;roll;move).
paper((P,D),(gate(G);complement(G))) :- plain(G), window((P,D),1,_,_,_), P != sliding.
paper(W,then(G,S)) :- holds(_,W,then(G,S)).

option(O) :- offers(_,_,Options), O = 1..16, Options & 2**(O-1) != 0.
keeps(O,A,Z) :- option(O), offers(A,Z,Options), Options & 2**(O-1) != 0.
keeps(O,A,Z) :- perhaps(A,Z,O,_).
operated(O,A) :- paper(W,Op), allows(A,W,Op,Z), keeps(O,A,Z).
#show admitted(A,W,Op) : paper(W,Op), holds(A,W,Op).
#show score(O,S) : score(O,S).
