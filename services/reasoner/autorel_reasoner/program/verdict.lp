% The answer, and the rules to cite for it.
% Reads the evidence and, from the mode, score/2, loss/2, fitting/1, margin/2, convincing/0, leading/2 and strong/1.
% Defines and shows the result.

#defined strong/1.
#defined says/2.  % says(Operator,Text): the words for an operator that a deployment adds

% The fitting option with the best score leads. If none fits, the ideal one does.
leader(O) :- (_T,O) = #min { (-S,P) : fitting(P), not withheld(P), score(P,S); (1,0) }.

% It is the answer if none other comes near.
rivalled :- leader(O), score(O,S), margin(O,M), fitting(P), P != O, not withheld(P), score(P,T), T > S-M.
answer(O) :- leader(O), O > 0, not rivalled.
answer(O) :- none_fits(O), not withheld(O), leader(0), convincing.
status(solved) :- answer(_O).
status(ambiguous) :- rivalled.
status(unsolved) :- leader(0), not answer(_).

% Each argument cites the best rule that the leader keeps. A strong rule that the leader breaks is cited all the same.
voice(A,0) :- leader(O), strong(A), not gain(O,A,_).
voice(A,O) :- leader(O), gain(O,A,_B).
spoken(A,Z) :- voice(A,0), gain(0,A,B), merit(A,Z,B).
spoken(A,Z) :- voice(A,O), option(O,C), value(A,C,Z), not amended(A,C).
citable(A,U,B) :- spoken(A,Z), merit(A,Z,B), rule(A,U,Z,B).
passed(A,U) :- citable(A,U,B), citable(A,V,B), V > U.
cited(A,U,B) :- citable(A,U,B), not passed(A,U).

% The keepers of a rule are the options that keep it as well as the leader does, each as one bit.
kept(A,Z) :- cited(A,U,B), rule(A,U,Z,X), X >= B.
keepers(A,K) :- voice(A,_O), K = #sum { 2**O : kept(A,Z), value(A,C,Z), option(O,C), not mixed(A,C);
                                        2**O : excused(O,A) }.

% rule(Argument,Way,Operator,Name,Bits,Leading,Keepers)
role(A,1) :- voice(A,O), leading(O,A).
role(A,0) :- voice(A,O), not leading(O,A).
#show rule(A,W,Op,Name,B,M,K) : cited(A,(W,Op,Name),B), role(A,M), keepers(A,K).
#show says(A,Text) : says(Op,Text), cited(A,(_W,Op,_Name),_B).
#show expects(A,Z) : cited(A,U,B), rule(A,U,Z,B).
#show option(O,S,L) : score(O,S), loss(O,L).
#show status/1. #show answer/1. #show leader/1. #show withheld/1.
