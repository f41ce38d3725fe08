% A doubtful cell takes one of its readings: the cheapest under which its argument has a firm rule that an option keeps.
% Reads reading/4 and allows/4. Defines more of value/3.

#const firmness = 80.  % what such a rule is worth, in tenths of a bit

1 { value(A,C,X) : reading(A,C,X,_) } 1 :- reading(A,C,_,_).
firm((constant,D),copy; (shuffled,D),distribution) :- straight(D), reading(_,_,_,_).
firm((steady,D),step(K,M)) :- holds(_,(steady,D),step(K,M)), reading(_,_,_,_), K = (plus;roll;move).
firm((P,D),Op) :- holds(_,(P,D),Op), reading(_,_,_,_), P != sliding, plain(G),
                  Op = (sum;difference;gate(G);complement(G)).
ruled(A) :- reading(A,_,_,_), firm(W,Op), allows(A,W,Op,Z), offered(A,Z).
ruled(A) :- reading(A,_,_,_), firm(W,Op), allows(A,W,Op,_), not offered(A,_).
:~ reading(A,_,_,_), not ruled(A). [firmness,A]
:~ value(A,C,X), reading(A,C,X,P). [P,A,C]
