% Arguments that say the same thing count once.
% Reads gain/3 and implies/2. Defines judged/1, counts/3, echo/2 and settles/3.

judged(0).
judged(O) :- option(O,_C).

counts(O,A,B) :- gain(O,A,B), not echo(O,A), not broken(O,A).
echo(O,B) :- implies(A,B), gain(O,A,X), gain(O,B,Y), (X,-A) > (Y,-B).

% A decent rule settles what its argument implies. A rule for that is its shadow, unless it is worth much more.
settles(A,B,X) :- implies(A,B), not implies(B,A), gain(0,A,X), X >= decent.
shadow(A,B) :- settles(A,B,X), gain(0,B,Y), 3*X >= 2*Y.
echo(O,B) :- shadow(_A,B), judged(O).

% An option that breaks a rule but keeps one of its shadows has a part of its worth.
broken(O,A) :- shadow(A,_B), option(O,_C), gain(0,A,X), not gain(O,A,X).
counts(O,A,G) :- broken(O,A),
                 G = #max { 0; Y : gain(O,A,Y); 2*X/3 : gain(0,A,X), shadow(A,B), gain(0,B,Y), gain(O,B,Y) }.
