% The default mode: options are ranked by evidence, and must fit the strong rules.
% Reads best/2, gain/3, implies/2 and split/3. Defines admitted/3, main/1, score/2, loss/2 and fitting/1.

#const veto = 110.    % an option that loses this much evidence does not fit
#const enough = 20.   % and one that gains less than this has nothing behind it
#const decent = 60.   % a rule worth this much settles what its argument implies
#const discount = 5.  % what is not a main argument counts for this many times less

ranked :- not mode(_).
admitted(A,D,Op) :- ranked, holds(A,D,Op).

% Arguments that say the same thing count once.
echo(B) :- implies(A,B), best(A,X), best(B,Y), (X,-A) > (Y,-B).
echo(B) :- implies(A,B), not implies(B,A), best(A,X), X >= decent.

% Of the ways to split a layer's objects, the one whose rules explain most is the main one.
% Each argument is charged two cells, or a split could win just by having many.
total(Y,S,T) :- split(Y,S,_), T = #sum { B,A,best : split(Y,S,A), best(A,B), not echo(A);
                                        -2*B,A,charge : split(Y,S,A), surprise(A,B), not echo(A) }.
chosen(Y,S) :- total(Y,S,T), (T,-S) = #max { (U,-Z) : total(Y,Z,U) }.
main(A) :- chosen(Y,S), split(Y,S,A), best(A,_), not echo(A).

score(O,S) :- ranked, option(O,_), S = #sum { G,A : gain(O,A,G), main(A); G/discount,A : gain(O,A,G), not main(A) }.
loss(O,S) :- option(O,_), S = #sum { B,A,best : main(A), best(A,B); -G,A,gain : main(A), gain(O,A,G) }.
fitting(O) :- ranked, score(O,S), S >= enough, loss(O,L), L < veto.
