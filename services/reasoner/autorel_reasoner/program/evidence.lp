% What each rule is worth, and which options keep it. A rule is named (Direction,Operator).
% Reads claim(Argument,Direction,Operator,Cells,Cost), allowed/5 and, from the mode, admitted/2.
% Defines share/1, worth/3, allows/4, keeps/4 and gain/3.

#defined revises/3.

% A matrix smaller than 3 by 3 has less to show, so only this percentage is asked of it.
share(P) :- P = #min { 100; 100*(R*K-1)/8 : grid(R,K) }.

% A rule is worth the cells that it foretells times their surprise, less its own cost, its argument's and its revisions'.
worth(A,(D,Op),N*S-C-E*H/100-P) :- claim(A,D,Op,N,C), surprise(A,S), cost(A,E), share(H),
                                   P = #sum { Q,V : revises(A,(D,Op),(Q,V,_)) }.

% The values that it allows in the blank, and what a revision in that line costs.
allows(A,(D,Op),X,P) :- rule(A,(D,Op),_), allowed(A,D,Op,X,(P,_,_)).

% An option keeps a rule that allows its value. Option 0 is the ideal one, which keeps them all.
keeps(O,A,R,B-P) :- allows(A,R,X,P), rule(A,R,B), value(A,C,X), option(O,C).
keeps(0,A,R,B-P) :- allows(A,R,_,P), rule(A,R,B).

% Of one argument, only the best rule counts.
beaten(O,A,B) :- keeps(O,A,_,B), keeps(O,A,_,C), C > B.
gain(O,A,B) :- keeps(O,A,_,B), not beaten(O,A,B), B > 0.
