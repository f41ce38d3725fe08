% What each rule is worth, and which options keep it. A rule is named (Direction,Operator).
% Reads claim(Argument,Direction,Operator,Cells,Cost), fits/2 and admitted/3.
% Defines rule/3, allows/4, keeps/4, best/2, gain/3 and revises/4.

% A full line that fits only when revised is charged its cheapest revision.
repair(A,(D,Op),K,P,(C,X)) :- holds(A,D,Op), fits((A,D,K,0,(C,X)),Op), not fits((A,D,K,0,none),Op),
                              shape(D,M,_), K < M, reading(A,C,X,P).
revises(A,R,V,P) :- repair(A,R,K,P,V), (P,V) = #min { (Q,W) : repair(A,R,K,Q,W) }.

% A rule is worth the cells that it foretells times their surprise, less its own cost and its argument's.
worth(A,(D,Op),N*S-C-E-P) :- claim(A,D,Op,N,C), admitted(A,D,Op), surprise(A,S), cost(A,E),
                             P = #sum { Q,V : revises(A,(D,Op),V,Q) }.
rule(A,R,B) :- worth(A,R,B), B > 0.
rule(A,R,B) :- worth(A,R,B), mode(_).

% The values that it allows in the blank, and what a revision in that line costs.
allows(A,(D,Op),X,0) :- rule(A,(D,Op),_), shape(D,K,_), fits((A,D,K,X,none),Op).
allows(A,(D,Op),X,P) :- rule(A,(D,Op),_), shape(D,K,_), fits((A,D,K,X,(C,Y)),Op), reading(A,C,Y,P).

% An option keeps a rule that allows its value. Of one argument, only the best rule counts.
keeps(O,A,R,B-P-Q) :- allows(A,R,X,P), reading(A,C,X,Q), option(O,C), rule(A,R,B).
gain(O,A,G) :- keeps(O,A,_,_), G = #max { 0; B : keeps(O,A,_,B) }.
best(A,G) :- rule(A,_,_), G = #max { B-P : rule(A,R,B), allows(A,R,_,P) }.
