% What the reasoner reads: each rule with its price, and the values that it allows in the blank.
% Reads holds/3, allows/4, nearly/5 and price/4.

#defined says/2.  % says(Operator,Text): the words for an operator that a deployment adds

holds(A,W,Op) :- allows(A,W,Op,_).
holds(A,W,Op) :- nearly(A,(W,Op),_,_,_).

% rule(Argument,Way,Operator,Name,Cells foretold,Cost)
#show.
#show rule(A,W,Op,Name,N-Spent,Cost) : holds(A,W,Op), price(Op,Name,Spent,Cost), foretells(W,N).
#show allows(A,W,Op,Z) : allows(A,W,Op,Z).
#show nearly(A,W,Op,Z,P,S) : nearly(A,(W,Op),P,Z,S).
#show revised(A,C,X,P) : value(A,C,X), reading(A,C,X,P), P > 0.
#show says(Op,Text) : says(Op,Text), holds(_,_,Op).

% The names that a request may limit the operators to. Some are told by the way or the motion.
name(Name) :- price(_,Name,_,_).
name(Name) :- named(_,Name,_).
name(constant; symmetry; turn; transfer; total; composition; layered).
