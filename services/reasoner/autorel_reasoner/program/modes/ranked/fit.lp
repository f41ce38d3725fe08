% An option's score, and whether it fits at all.
% Reads weighed/3, main/2 and leading/2. Defines score/2, loss/2, fitting/1, margin/2, strong/1 and convincing/0.

% Arguments outside the main ones only tip a close balance.
score(O,T+S/discount) :- option(O,_C), T = #sum { E,Y : weighed(O,Y,E) },
                         S = #sum { B,A : gain(O,A,B), not main(O,A) }.

% An option must fit the layer that says most for it.
outweighed(O,Y) :- weighed(O,Y,E), weighed(O,Z,F), (F,Z) > (E,Y).
loss(O,I-E) :- weighed(O,Y,E), not outweighed(O,Y), weighed(0,Y,I), O > 0.
loss(O,0) :- option(O,_C), not split(_,_).
fitting(O) :- score(O,S), share(P), S >= enough*P/100,
              loss(O,L), orderly(M), L < veto+(S+L)*(110-M)/leeway, not barred(O).

% Nor does luck often make a long run of equal values, where there is one a cell and none is in doubt.
strong(A) :- leading(0,A), gain(0,A,B), B >= veto.
barred(O) :- strong(A), rule(A,(_W,steady((same,0)),_Name),_Z,B), B >= 95, orderly(M), M >= 60,
             not derived(A), not plural(A), not doubtful(A), option(O,_C), not gain(O,A,_).

% The less is explained, the further ahead an option must be to be told from the next.
margin(O,2+L/5) :- loss(O,L).

% That no option fits is a finding only if the rules are strong.
convincing :- weighed(0,_Y,E), E >= decent.
