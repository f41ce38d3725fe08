% Shows the grid's analogies to the operators that go from cell to cell, and finds those that fit all of them.
% Reads value/3, filling/2, the grid's analogies and alike/3. Defines quartet/6, holds/3 and allows/4.
%
% Such an operator is written once, as alike(Line,Kind,Amount): in quartet(Line,Argument,P,Q,X,Y), one change of that
% kind and amount takes P to Q and X to Y.

changeable(A) :- varied(A), number(A).
changeable(A) :- varied(A), plural(A).
changeable(A) :- varied(A), maps(A,_,_,_).
asked(A,(P,D),1) :- changeable(A), analogy((P,D),1,_,_,_,_), not constant(A,D).
asked(A,W,K+1) :- agreed(A,W,K,_,_,_,_).
quartet(at(A,W,K,none),A,P,Q,X,Y) :- asked(A,W,K), analogy(W,K,F,G,C,E), value(A,F,P), value(A,G,Q), value(A,C,X),
                                     value(A,E,Y).

% The blank ends the second link, or starts it, or lies between the two.
trio(A,W,K,Place,P,Q,X) :- asked(A,W,K), lacking(W,K,Place,F,G,C), value(A,F,P), value(A,G,Q), value(A,C,X).
quartet(at(A,W,K,Z),A,P,Q,X,Z) :- trio(A,W,K,end,P,Q,X), filling(A,Z).
quartet(at(A,W,K,Z),A,P,Q,Z,Y) :- trio(A,W,K,start,P,Q,Y), filling(A,Z).
quartet(at(A,W,K,Z),A,P,Z,Z,Y) :- trio(A,W,K,between,P,_,Y), filling(A,Z).

% agreed(Argument,Way,Analogy,Kind,First amount,This amount,Filling). A vague change is too little for several groups,
% and for the three cells of a small matrix taken as a series.
vague(trend;growth;times;mirror).
agreed(A,(P,D),1,Kind,M,M,Z) :- alike(at(A,(P,D),1,Z),Kind,M), P = steady : vague(Kind); not winding(D) : vague(Kind).
agreed(A,W,K+1,Kind,F,M,Z) :- agreed(A,W,K,Kind,F,M,(none;Z)), alike(at(A,W,K+1,Z),Kind,M).
agreed(A,W,K+1,Kind,F,M,Z) :- regroups(W,K+1), agreed(A,W,K,Kind,F,_,(none;Z)), alike(at(A,W,K+1,Z),Kind,M).

% A pattern with several groups counts only where the one steady change does not hold.
stepping(A,W,Kind,M) :- open(W,K+1), agreed(A,W,K,Kind,M,_,none).
stepping(A,W,Kind,M) :- foretells(W,K), agreed(A,W,K,Kind,M,_,_).
steady(A,D,Kind) :- stepping(A,(steady,D),Kind,_), not open((steady,D),1).
holds(A,(steady,D),step(Kind,M)) :- stepping(A,(steady,D),Kind,M).
holds(A,(P,D),step(Kind,M)) :- stepping(A,(P,D),Kind,M), not steady(A,D,Kind), not copying(A,(period(2),D)).
allows(A,W,step(Kind,M),Z) :- foretells(W,K), agreed(A,W,K,Kind,M,_,Z), holds(A,W,step(Kind,M)).

% beside(Argument,X,P,Q): the blank may hold X, changed as P is to Q. It may also lie half way between two cells.
beside(A,X,P,Q) :- exact(A), trio(A,_,_,end,P,Q,X).
beside(A,Y,Q,P) :- exact(A), trio(A,_,_,start,P,Q,Y).
guess(A,(X+Y)/2) :- exact(A), number(A), trio(A,_,_,between,X,_,Y).
