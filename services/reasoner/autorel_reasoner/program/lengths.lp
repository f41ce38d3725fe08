% Lines of other lengths than three, as the grid brings them to the operators.
% Reads the grid's ways, and slides/1 and merges/2 from the operators.
% Defines single/3, foreign/3, and more of pair/4, ends/2, reading/4 and claim/6.

% single(Line,Argument,Value): the start of a hop.
single(at(A,W,K,(0,0,0)),A,X) :- due(A,W,K), hop(W,K,C), value(A,C,X).
single(at(A,W,K,R),A,X) :- due(A,W,K), hop(W,K,C), reading(A,C,X,R).
ends(at(A,W,K,R),Z) :- single(at(A,W,K,R),A,_X), closes(W,K,F), value(A,F,Z).
ends(at(A,W,K,R),Z) :- single(at(A,W,K,R),A,_X), final(W,K), option(_O,C), value(A,C,Z).

% An operator that slides along a long line foretells all its cells but two.
claim(A,D,Op,Name,K*(N-2)-Spent,C) :- long(D), holds(A,D,Op), slides(Op), price(Op,Name,Spent,C), shape(D,K,N).

% Any other needs the middle cells merged in its own way.
foreign(A,W,Op) :- merging(W,_D,How), holds(A,W,Op), not merges(How,Op).

% What a merged cell holds is a reading of it, which costs what the readings of its own cells do.
before(A,How,M,C,X,(0,0,0)) :- merger(How,M,B,C), value(A,B,X).
before(A,How,M,C,X,R) :- merger(How,M,B,C), reading(A,B,X,R).
joins(A,How,M,X,Y,R) :- before(A,How,M,C,X,R), value(A,C,Y).
joins(A,How,M,X,Y,R) :- before(A,How,M,C,X,(0,0,0)), reading(A,C,Y,R).
reading(A,M,X+Y,R) :- joins(A,sum,M,X,Y,R), linear(A).
reading(A,M,X?Y,R) :- joins(A,union,M,X,Y,R), plural(A).
reading(A,M,X&Y,R) :- joins(A,intersection,M,X,Y,R), plural(A).
reading(A,M,X^Y,R) :- joins(A,symmetric_difference,M,X,Y,R), plural(A).

% The first cell may be read otherwise while the merged one is not.
awaits(A,C,W,K,Y) :- merging(W,_D,_How), due(A,W,K), opens(W,K,C,M), reading(A,M,Y,(0,0,0)).
pair(at(A,W,K,R),A,X,Y) :- awaits(A,C,W,K,Y), reading(A,C,X,R).
