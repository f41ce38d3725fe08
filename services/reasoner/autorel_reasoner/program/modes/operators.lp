% The paper's seven operators alone, for its two resolutions.
% Reads worth/4 and gain/3. Defines rule/4, operated/2, leading/2, loss/2, margin/2 and convincing/0.

paper(combine(union;intersection;symmetric_difference)).
paper(complement(union;intersection;symmetric_difference)).
paper(steady((K,S))) :- used(_A,(K,S)), K = (same;plus;scale;shift;turn).

% Operators compose.
paper(then(Op,(K,S))) :- paper(combine(Op)), follows(_A,K,S), K = (shift;turn).
rule(A,(W,Op,Name),Z,B) :- worth(A,(W,Op,Name),Z,B), heading(W,_D), paper(Op).

% With one value a cell, the complement of the symmetric difference is the Latin square.
rule(A,(D,distribution,Name),Z,B) :- worth(A,(D,distribution,Name),Z,B), not plural(A).

% The paper knows objects, not the parts of drawings.
operated(O,A) :- gain(O,A,_B), split(objects,_S,A).
leading(O,A) :- operated(O,A), not derived(A).
loss(O,0) :- option(O,_C).
convincing :- leading(_O,_A).
margin(O,1) :- option(O,_C).
