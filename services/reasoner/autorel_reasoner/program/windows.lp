% Shows the windows of three cells to the operators, and finds those that fit all of them.
% Reads value/3, filling/2, the grid's windows and fits/3. Defines pair/4, ends/2, opening/6, holds/3 and allows/4.
%
% Such an operator is written once, as fits(Line,Operator,Z): a line that opens with pair(Line,Argument,X,Y) may end
% in Z. That finds the rule where Z is known, judges the options, and predicts the blank. An operator that cannot work
% Z out tests ends(Line,Z). A line is at(Argument,Way,Window,Filling), where the filling is `none` unless it is needed.

% A window is due when some operator has passed the one before.
combined(A,W) :- threes(W), varied(A), number(A).
combined(A,W) :- threes(W), varied(A), plural(A).
due(A,W,1) :- combined(A,W).
due(A,W,K+1) :- passed(A,W,K,_,_), closes(W,K+1,_).
pair(at(A,W,K,none),A,X,Y) :- due(A,W,K), window(W,K,C,E,_), value(A,C,X), value(A,E,Y).
ends(at(A,W,K,B),Z) :- pair(at(A,W,K,B),A,_,_), closes(W,K,F), value(A,F,Z).
ends(at(A,W,K,none),Z) :- final(W,K), due(A,W,K), filling(A,Z).

% opening(Argument,Way,Window,X,Y,Z): the first two windows, from which an operator may take a parameter.
opening(A,W,K,X,Y,Z) :- combined(A,W), K = 1..2, closes(W,2,_), window(W,K,C,E,F), value(A,C,X), value(A,E,Y),
                        value(A,F,Z).

% meets(Line,Operator,Z): the operator fits with an end that the line has, or could have.
meets(L,Op,Z) :- fits(L,Op,Z), ends(L,Z).
meets(at(A,W,K,B),Op,V) :- fits(at(A,W,K,B),Op,Z), slack(A,S), ends(at(A,W,K,B),V), |Z-V| <= 2*S.
meets(at(A,W,K,B),Op,V) :- fits(at(A,W,K,B),Op,Z), cycle(A,N), tolerance(A,S), ends(at(A,W,K,B),V), (|Z-V|+S)\N <= 2*S.
guess(A,Z) :- final(W,K), exact(A), fits(at(A,W,K,none),Op,Z), reached(A,W,K,Op,none).

% passed(Argument,Way,Window,Operator,Filling): it fits the windows up to that one.
reached(A,(line,D),1,Op,none) :- meets(at(A,(line,D),1,_),Op,_), varied(A).
reached(A,W,1,Op,none) :- sliding(W), meets(at(A,W,1,_),Op,_), slides(Op), varied(A).
reached(A,W,K+1,Op,B) :- passed(A,W,K,Op,B).
passed(A,W,K,Op,none) :- reached(A,W,K,Op,none), meets(at(A,W,K,none),Op,_), not final(W,K).
passed(A,W,K,Op,Z) :- final(W,K), reached(A,W,K,Op,none), meets(at(A,W,K,none),Op,Z).

allows(A,W,Op,Z) :- foretells(W,K), passed(A,W,K,Op,Z), Z != none.
holds(A,W,Op) :- final(W,K), reached(A,W,K,Op,none), K > 1.
