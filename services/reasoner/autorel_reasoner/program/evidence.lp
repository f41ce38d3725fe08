% What each rule is worth, and what each option gains by it. A rule is named (Way,Operator,Name).
% Reads claim(Argument,Way,Operator,Name,Cells,Cost), price/4, allowed/5, repaired/3 and, from the mode, rule/4.
% Defines offers/5, worth/4, merit/3 and gain/3.

% Most operators foretell the last cell of each line. price(Operator,Name,Spent,Cost): so many lines only set it up.
claim(A,W,Op,Name,K-Spent,C) :- holds(A,W,Op), price(Op,Name,Spent,C), shape(W,K,3).

% offers(Argument,Way,Operator,Value,Cost): it allows that value in the blank, after revisions of that cost.
offers(A,W,Op,Z,P) :- allowed(A,W,Op,Z,(P,_C,_X)), not repaired(A,W,Op).

% worth(Argument,Rule,Value,Bits): with that value in the blank, a rule is worth the cells that it foretells times
% their surprise, less its own cost, its argument's and its revisions'.
worth(A,(W,Op,Name),Z,N*S-C-E*H/100-P) :- claim(A,W,Op,Name,N,C), offers(A,W,Op,Z,P), surprise(A,S), cost(A,E), share(H),
                                          not foreign(A,W,Op), not banned(Name).

% Of one argument, only the best rule counts. Option 0 is the ideal one, which has the best value for each.
beaten(A,Z,B) :- rule(A,_U,Z,B), rule(A,_V,Z,C), C > B.
merit(A,Z,B) :- rule(A,_U,Z,B), not beaten(A,Z,B).
gain(O,A,B) :- merit(A,Z,B), value(A,C,Z), option(O,C), not mixed(A,C), not amended(A,C).
topped(A,B) :- merit(A,_Z,B), merit(A,_Y,C), C > B.
gain(0,A,B) :- merit(A,_Z,B), not topped(A,B).
