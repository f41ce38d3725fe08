% Layers read the same ink in different ways. One whose arguments mostly have no rule is a poor reading, and its few
% rules are likely luck, so a layer is trusted by the percentage that is explained, relative to the best layer's.
% Reads evidence/4, main/2 and best/2. Defines orderly/1, weighed/3 and leading/2.

explained(A) :- gain(0,A,B), share(P), B >= notable*P/100.
explained(B) :- settles(_A,B,_X).
explained(B) :- count(A), implies(A,B), gain(0,A,X), X >= decent.
order(Y,100*E/(E+U+1)) :- best(Y,S), E = #sum { 2,A : split(Y,S,A), explained(A) },
                          U = #sum { 2,A : split(Y,S,A), not explained(A), not derived(A) }.
orderly(M) :- M = #max { 1; P : order(_Y,P) }.

% Whole objects are read most reliably, unless they are tangles. Where the favoured layer is about as orderly as any,
% the others count half.
favoured(objects) :- not tangled(objects).
favoured(parts) :- tangled(objects).
halved(Y,N) :- order(Y,_P), N = #count { 1; 2 : favoured(F), Y != F, order(F,P), orderly(M), P+10 >= M }.
weighed(O,Y,E*(P+10)**2/(M+10)**2/N) :- evidence(O,Y,_S,E), order(Y,P), orderly(M), halved(Y,N).

% Another layer's rules lead an explanation only if the favoured one is not sound.
sound(Y) :- order(Y,P), orderly(M), 2*P >= M+50-|M-50|.
telling(A) :- split(Y,_S,A), sound(Y), Y = F : favoured(F), sound(F).
leading(O,A) :- main(O,A), telling(A).

#show orderly/1.
