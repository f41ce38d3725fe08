% The default mode: options are ranked by evidence, and must fit the strong rules.
% Its figures are for a matrix of 3 by 3 or more; see share/1.

#const veto = 80.      % an option does not fit if it falls short of the ideal one by this much
#const leeway = 250.   % and by a part of the ideal evidence, which is more luck the less of the matrix is explained
#const enough = 20.    % nor if it gains less than this
#const decent = 60.    % a rule worth this much settles what its argument implies
#const notable = 25.   % an argument with a rule worth this much counts as explained
#const discount = 10.  % arguments outside the main ones count for this many times less

#include "ranked/direction.lp".
#include "ranked/redundancy.lp".
#include "ranked/splits.lp".
#include "ranked/layers.lp".
#include "ranked/fit.lp".
