% The paper's seven operators alone, for its two resolutions.
% Reads worth/3 and keeps/4. Defines rule/3, operated/2, leading/2, loss/2, margin/2 and convincing/0.

#defined plural/1.

paper(combine(union;intersection;symmetric_difference)).
paper(complement(union;intersection;symmetric_difference)).
paper(steady(M)) :- used(_,M), M = (same; plus(_); times(_); over(_); shift(_); turn(_)).
rule(A,(D,Op),B) :- worth(A,(D,Op),B), shape(D,_,_), paper(Op).

% With one value a cell, the complement of the symmetric difference is the Latin square.
rule(A,(D,distribution(D)),B) :- worth(A,(D,distribution(D)),B), not plural(A).

% The paper knows objects, not the parts of drawings.
operated(O,A) :- keeps(O,A,_,_), split(objects,_,A).
leading(O,A) :- operated(O,A), not derived(A).
loss(O,0) :- option(O,_).
convincing :- leading(_,_).
margin(O,1) :- option(O,_).
