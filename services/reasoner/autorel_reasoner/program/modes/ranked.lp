% The default mode: options are ranked by evidence, and must fit the strong rules.
% Reads worth/3, gain/3, implies/2 and split/3. Defines rule/3, main/2, score/2, loss/2 and fitting/1.

#const veto = 80.      % an option does not fit if it falls short of the ideal one by this much
#const leeway = 8.     % and one part in this many of the ideal evidence, some of which is luck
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
net(O,Y,T) :- total(O,Y,S,T), not passed(O,Y,S).
evidence(O,Y,T+C) :- net(O,Y,T), charge(Y,S,C), not passed(0,Y,S).

% The other arguments only tip a close balance.
score(O,T+S/discount) :- option(O,_), T = #sum { E,Y : evidence(O,Y,E) }, S = #sum { B,A : gain(O,A,B), not main(O,A) }.

% An option must fit the layer that says most for it. The other may be a poor reading of the same ink.
loss(O,L) :- option(O,_), L = #sum { I-E : evidence(O,Y,E), evidence(0,Y,I), not outweighed(O,Y) }.
outweighed(O,Y) :- evidence(O,Y,E), evidence(O,Z,F), (F,Z) > (E,Y).
fitting(O) :- score(O,S), S >= enough, loss(O,L), L < veto+(S+L)/leeway.
