% The paper's other resolution: options are ranked by the flat number of arguments that have an operator.
% Reads operated/2. Defines score/2 and fitting/1.

#include "operators.lp".

score(O,10*N) :- option(O,_), N = #count { A : operated(O,A) }.
fitting(O) :- option(O,_), operated(O,_).
