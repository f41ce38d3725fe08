% The answer, and the rules to cite for it.
% Reads score/2, loss/2, fitting/1, margin/2, convincing/0, leading/2 and the evidence. Defines and shows the result.

#defined overruled/2.

% The answer is the one fitting option that none other comes near.
rivalled(O) :- fitting(O), fitting(P), O != P, score(O,S), score(P,T), margin(O,M), T > S-M.
answer(O) :- fitting(O), not rivalled(O).
answer(O) :- none_fits(O), not fitting(_), convincing.
status(solved) :- answer(_).
status(ambiguous) :- fitting(_), not answer(_).
status(unsolved) :- not fitting(_), not answer(_).

% Each argument cites the best rule that the leading option keeps. If none fits, the ideal one leads.
% A strong rule that the leader breaks is cited all the same.
leader(O) :- (_,O) = #min { (-T,P) : fitting(P), score(P,T); (1,0) }.
voice(A,0) :- leader(O), overruled(O,A).
voice(A,O) :- leader(O), argument(A,_,_), not overruled(O,A).
outdone(A,R,B) :- voice(A,O), keeps(O,A,R,B), keeps(O,A,S,C), (C,S) > (B,R).
cited(A,R,B) :- voice(A,O), keeps(O,A,R,B), not outdone(A,R,B).

% An option upholds a cited rule if it keeps that rule as well as the leader does.
upholds(O,A) :- cited(A,R,B), keeps(O,A,R,C), C >= B.
expects(A,X) :- cited(A,R,_), allows(A,R,X,P), P = #min { Q : allows(A,R,_,Q) }.

% rule(Argument,Direction,Operator,Bits,Leading,Breakers): Breakers has a bit for each option that breaks it.
#show rule(A,D,Op,B,M,X) : cited(A,(D,Op),B), M = #count { O : voice(A,O), leading(O,A) },
                           X = #sum { 2**O : option(O,_), not upholds(O,A) }.
#show option(O,S,L) : score(O,S), loss(O,L).
#show status/1. #show answer/1. #show leader/1. #show expects/2.
