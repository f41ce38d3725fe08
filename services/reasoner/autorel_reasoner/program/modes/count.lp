% The paper's other resolution: options are ranked by the flat number of arguments that have an operator.
% Reads operated/2. Defines score/2.

#include "operators.lp".

score(O,N) :- option(O), N = #count { A : operated(O,A), basic(_,A); A : operated(O,A), whole(_,A) }.
