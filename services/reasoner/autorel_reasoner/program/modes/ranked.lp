% The default mode: options are ranked by evidence, and must fit the strong rules.
% Reads worth/3, gain/3, implies/2 and split/3. Defines rule/3, leading/2, score/2, loss/2, fitting/1, margin/2
% and convincing/0.

#const veto = 80.      % an option does not fit if it falls short of the ideal one by this much
#const leeway = 250.   % and by a part of the ideal evidence, which is more luck the less of the matrix is explained
#const enough = 20.    % nor if it gains less than this
#const decent = 60.    % a rule worth this much settles what its argument implies
#const notable = 25.   % an argument with a rule worth this much counts as explained
#const discount = 10.  % arguments outside the main ones count for this many times less
% These figures are for a matrix of 3 by 3 or more; see share/1.

% A puzzle's rules tend to run the same way, so those that cross the prevailing direction cost more.
along(D,T) :- shape(D,_,_), T = #sum { B,A,Op : worth(A,(D,Op),B), B >= decent }.
crosswise(D) :- along(D,S), along(_,T), T > S+decent.
rule(A,(D,Op),B) :- worth(A,(D,Op),B), not crosswise(D), B > 0.
rule(A,(D,Op),B-15) :- worth(A,(D,Op),B), crosswise(D), B > 15.

judged(0).
judged(O) :- option(O,_).

% Arguments that say the same thing count once.
echo(O,B) :- implies(A,B), gain(O,A,X), gain(O,B,Y), (X,-A) > (Y,-B).
shadow(A,B) :- implies(A,B), not implies(B,A), gain(0,A,X), gain(0,B,Y), X >= decent, 3*X >= 2*Y.
echo(O,B) :- shadow(_,B), judged(O).

% An option that breaks a rule but keeps one of its shadows has a part of its worth.
broken(O,A) :- shadow(A,_), option(O,_), gain(0,A,X), not gain(O,A,X).
counts(O,A,B) :- gain(O,A,B), not echo(O,A), not broken(O,A).
counts(O,A,G) :- broken(O,A),
                 G = #max { 0; Y : gain(O,A,Y); 2*X/3 : gain(0,A,X), shadow(A,B), gain(0,B,Y), gain(O,B,Y) }.
total(O,Y,S,T) :- judged(O), split(Y,S,_), T = #sum { B,A : split(Y,S,A), counts(O,A,B) }.

% The best split of a layer explains most. It is charged for its arguments, or it could win just by having many.
charged(A) :- counts(0,A,_).
charged(A) :- surprise(A,_), not derived(A), not echo(0,A).
charge(Y,S,T*P/100) :- split(Y,S,_), share(P), T = #sum { 3*B/2,A : split(Y,S,A), charged(A), surprise(A,B) }.
best(Y,S) :- split(Y,_,_), (_,S) = #min { (C-T,Z) : total(0,Y,Z,T), charge(Y,Z,C) }.

% An option may take another split that suits it better, if it pays any higher charge.
handicap(Y,S,C-E) :- charge(Y,S,C), best(Y,Z), charge(Y,Z,E), C > E.
handicap(Y,S,0) :- charge(Y,S,C), best(Y,Z), charge(Y,Z,E), C <= E.
evidence(O,Y,S,-N) :- judged(O), best(Y,_), (N,S) = #min { (H-T,Z) : total(O,Y,Z,T), handicap(Y,Z,H) }.
main(O,A) :- evidence(O,Y,S,_), split(Y,S,A), counts(O,A,_).

% Layers read the same ink in different ways. One whose arguments mostly have no rule is a poor reading, and its
% few rules are likely luck, so a layer is trusted by the percentage that is explained, relative to the best layer's.
explained(A) :- gain(0,A,B), share(P), B >= notable*P/100.
explained(B) :- gain(0,A,X), X >= decent, implies(A,B), not implies(B,A).
order(Y,100*E/(E+U+1)) :- best(Y,S), E = #sum { 2,A : split(Y,S,A), explained(A) },
                          U = #sum { 2,A : split(Y,S,A), not explained(A), not derived(A) }.
orderly(M) :- M = #max { 1; P : order(_,P) }.

% Whole objects are read most reliably, so where they are about as orderly as any layer, the others count half.
halved(Y,N) :- order(Y,_), N = #count { 1; 2 : Y != objects, order(objects,P), orderly(M), P+10 >= M }.
weighed(O,Y,E*(P+10)**2/(M+10)**2/N) :- evidence(O,Y,_,E), order(Y,P), orderly(M), halved(Y,N).

% The other arguments only tip a close balance.
score(O,T+S/discount) :- option(O,_), T = #sum { E,Y : weighed(O,Y,E) }, S = #sum { B,A : gain(O,A,B), not main(O,A) }.

% An option must fit the layer that says most for it.
outweighed(O,Y) :- weighed(O,Y,E), weighed(O,Z,F), (F,Z) > (E,Y).
loss(O,L) :- option(O,_), L = #sum { I-E : weighed(O,Y,E), weighed(0,Y,I), not outweighed(O,Y) }.
fitting(O) :- score(O,S), share(P), S >= enough*P/100,
              loss(O,L), orderly(M), L < veto+(S+L)*(110-M)/leeway, not barred(O).

% Nor does luck often make a long run of equal values, where there is one a cell and none is in doubt.
#defined reading/4.
#defined plural/1.
barred(O) :- overruled(O,A), keeps(0,A,(_,steady(same)),B), B >= 95, orderly(M), M >= 60,
             not derived(A), not plural(A), not reading(A,_,_,_).

% The less is explained, the further ahead an option must be to be told from the next.
margin(O,2+L/5) :- loss(O,L).

% People speak of whole objects where they can, so another layer's rules lead an explanation only in their absence.
sound(Y) :- order(Y,P), P >= 50.
sound(Y) :- order(Y,P), orderly(P).
leading(O,A) :- main(O,A), split(objects,_,A), sound(objects).
leading(O,A) :- main(O,A), split(Y,_,A), sound(Y), not sound(objects).

overruled(O,A) :- option(O,_), leading(0,A), gain(0,A,B), B >= veto, not gain(O,A,_).

% That no option fits is a finding only if the rules are strong.
convincing :- weighed(0,_,E), E >= decent.

#show orderly/1.
