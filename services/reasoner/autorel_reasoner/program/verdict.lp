% The answer, and the rules to cite for it.
% Reads score/2, fitting/1 and the evidence. Defines and shows the result.

#const tie = 3.  % options whose scores differ by less than this are not told apart

% The answer is the one fitting option that none other comes near.
rivalled(O) :- fitting(O), fitting(P), O != P, score(O,S), score(P,T), T > S-tie.
answer(O) :- fitting(O), not rivalled(O).
answer(O) :- none_fits(O), not fitting(_), main(_).
status(solved) :- answer(_).
status(ambiguous) :- fitting(_), not answer(_).
status(unsolved) :- not fitting(_), not answer(_).

% Each argument cites the best rule that the leading option keeps or, if no option fits, its best rule.
leader(O) :- fitting(O), score(O,S), (S,-O) = #max { (T,-P) : fitting(P), score(P,T) }.
offered(A,R,B) :- leader(O), keeps(O,A,R,B), rule(A,R,_).
offered(A,R,B-P) :- not fitting(_), main(A), rule(A,R,B), allows(A,R,_,P).
cited(A,R,B) :- offered(A,R,B), (B,R) = #max { (C,S) : offered(A,S,C) }.

% An option breaks a cited rule unless it keeps that rule as well as the leader does.
breaks(O,A) :- cited(A,R,B), option(O,_), not 1 <= #count { C : keeps(O,A,R,C), C >= B }.
expects(A,X) :- cited(A,R,_), allows(A,R,X,P), P = #min { Q : allows(A,R,_,Q) }.

% revised(Argument,Cell,Read,Taken): the revisions on which a cited rule rests.
revised(A,C,X,Y) :- cited(A,R,_), revises(A,R,(C,Y),_), value(A,C,X).
revised(A,C,X,Y) :- cited(A,(D,Op),_), leader(O), option(O,E), value(A,E,F), not allows(A,(D,Op),F,0),
                    shape(D,K,_), (_,C,Y) = #min { (P,G,Z) : fits((A,D,K,F,(G,Z)),Op), reading(A,G,Z,P) }, value(A,C,X).
revised(A,C,X,Y) :- cited(A,R,_), leader(O), option(O,C), value(A,C,X), not allows(A,R,X,_),
                    (_,Y) = #min { (P,Z) : reading(A,C,Z,P), allows(A,R,Z,_) }.

% rule(Argument,Direction,Operator,Bits,Main,Breakers): Breakers has a bit for each option that breaks it.
#show.
#show rule(A,D,Op,B,M,X) : cited(A,(D,Op),B), M = #count { 1 : main(A) }, X = #sum { 2**O : breaks(O,A) }.
#show option(O,S,L) : score(O,S), loss(O,L).
#show status/1. #show answer/1. #show leader/1. #show expects/2. #show revised/4.
