% Splits are rival ways to divide a layer's objects. An option is judged by the one that suits it best.
% Reads counts/3, echo/2 and split/3. Defines best/2, evidence/4 and main/2.

split(Y,S) :- split(Y,S,_A).
total(O,Y,S,T) :- judged(O), split(Y,S), T = #sum { B,A : counts(O,A,B), split(Y,S,A) }.

% The best split of a layer explains most. It is charged for its arguments, or it could win just by having many.
charged(A) :- counts(0,A,_B).
charged(A) :- surprise(A,_B), not derived(A), not echo(0,A).
charge(Y,S,T*P/100) :- split(Y,S), share(P), T = #sum { 3*B/2,A : split(Y,S,A), charged(A), surprise(A,B) }.
best(Y,S) :- total(0,Y,S,T), charge(Y,S,C), (C-T,S) <= (E-U,Z) : total(0,Y,Z,U), charge(Y,Z,E).

% An option may take another split, if it pays any higher charge.
net(O,Y,S,T-(C-E+|C-E|)/2) :- total(O,Y,S,T), charge(Y,S,C), best(Y,Z), charge(Y,Z,E).
outdone(O,Y,S) :- net(O,Y,S,T), net(O,Y,Z,U), (-U,Z) < (-T,S).
evidence(O,Y,S,T) :- net(O,Y,S,T), not outdone(O,Y,S).
main(O,A) :- evidence(O,Y,S,_T), counts(O,A,_B), split(Y,S,A).
