% The default mode: options are ranked by evidence, and must fit the strong rules.
% Reads worth/3, gain/3, implies/2 and split/3. Defines rule/3, main/2, score/2, loss/2 and fitting/1.

#const veto = 110.     % an option that falls this far short of the ideal one does not fit
#const enough = 20.    % and one that gains less than this has nothing behind it
#const decent = 60.    % a rule worth this much settles what its argument implies
#const discount = 10.  % arguments outside the main ones count for this many times less

rule(A,R,B) :- worth(A,R,B), B > 0.
judged(0).
judged(O) :- option(O,_).

% Arguments that say the same thing count once.
echo(O,B) :- implies(A,B), gain(O,A,X), gain(O,B,Y), (X,-A) > (Y,-B).
echo(O,B) :- implies(A,B), not implies(B,A), gain(O,A,X), X >= decent.
counts(O,A,B) :- gain(O,A,B), not echo(O,A).

% Each option is judged by the split of each layer that suits it best.
% A split is charged two cells an argument, or it could win just by having many.
charge(Y,S,T) :- split(Y,S,_), T = #sum { 2*B,A : split(Y,S,A), surprise(A,B), not derived(A) }.
total(O,Y,S,T-C) :- judged(O), charge(Y,S,C), T = #sum { B,A : split(Y,S,A), counts(O,A,B) }.
passed(O,Y,S) :- total(O,Y,S,T), total(O,Y,Z,U), (U,-Z) > (T,-S).
main(O,A) :- total(O,Y,S,_), not passed(O,Y,S), split(Y,S,A), counts(O,A,_).
net(O,T) :- judged(O), T = #sum { B,A : main(O,A), gain(O,A,B); -C,Y,S : charge(Y,S,C), not passed(O,Y,S) }.

% The other arguments only tip a close balance.
loss(O,I-T) :- net(O,T), net(0,I).
score(O,T+C+S/discount) :- option(O,_), net(O,T), S = #sum { B,A : gain(O,A,B), not main(O,A) },
                           C = #sum { E,Y : charge(Y,Z,E), not passed(0,Y,Z) }.
fitting(O) :- score(O,S), S >= enough, loss(O,L), L < veto.
