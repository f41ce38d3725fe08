% Windows that hold the blank before their end are tried with each filling, and the middle of a long line is merged.
% Reads due/3, filling/2 and the grid. Defines more of due/3, pair/4, reached/5, passed/5 and guess/2.

% reads(Argument,Cell,Filling,Value)
tried(A,B) :- inner(W,K), due(A,W,K), filling(A,B).
reads(A,C,B,V) :- tried(A,B), value(A,C,V).
reads(A,C,B,B) :- tried(A,B), blank(C).
pair(at(A,W,K,B),A,X,Y) :- inner(W,K), due(A,W,K), window(W,K,C,E,_), tried(A,B), reads(A,C,B,X), reads(A,E,B,Y).
passed(A,W,K,Op,B) :- inner(W,K), reached(A,W,K,Op,(none;B)), meets(at(A,W,K,B),Op,_).

% Such a window is tried with 0 in the blank, and then with what it is off by.
guess(A,0) :- inner(_,_), exact(A).
short(A,V,Z) :- inner(W,K), exact(A), reached(A,W,K,Op,none), fits(at(A,W,K,0),Op,V), closes(W,K,F), value(A,F,Z).
guess(A,(Z-V;V-Z)) :- short(A,V,Z), number(A).
guess(A,Z^V) :- short(A,V,Z), plural(A).

due(A,W,1) :- merged(W,sum), varied(A), linear(A).
due(A,W,1) :- merged(W,How), How != sum, varied(A), plural(A).
reads(A,C,none,V) :- merged(W,_), due(A,W,1), value(A,C,V).
reads(A,between(How,D,L,2),B,V) :- middle(How,D,L,2,C), due(A,(merged(How),D),1), reads(A,C,B,V).
merging(A,between(How,D,L,I+1),B,How,X,Y) :- middle(How,D,L,I+1,C), reads(A,between(How,D,L,I),B,X), reads(A,C,B,Y).
reads(A,C,B,X+Y) :- merging(A,C,B,sum,X,Y).
reads(A,C,B,X?Y) :- merging(A,C,B,union,X,Y).
reads(A,C,B,X&Y) :- merging(A,C,B,intersection,X,Y).
reads(A,C,B,X^Y) :- merging(A,C,B,symmetric_difference,X,Y).
pair(at(A,W,K,none),A,X,Y) :- merged(W,_), due(A,W,K), window(W,K,C,E,_), value(A,C,X), reads(A,E,none,Y).
reached(A,W,1,Op,none) :- merged(W,How), meets(at(A,W,1,_),Op,_), merges(How,Op), varied(A).
