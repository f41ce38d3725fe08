% The atoms that the encoder writes. Evidence and costs are in tenths of a bit.

#defined grid/2.      % grid(Rows,Columns): cells are numbered from 1 in reading order
#defined blank/1.     % blank(Cell)
#defined option/2.    % option(Index,Cell): a drawn option, whose cell number lies past the grid
#defined none_fits/1. % none_fits(Index): an option that says that no other fits
#defined object/2.    % object(Object,Cell)
#defined has/3.       % has(Object,Trait,Value): the paper's A(object, trait, value)
#defined maybe/4.     % maybe(Object,Trait,Value,Cost): a less likely reading
#defined maybe/2.     % maybe(Argument,Cost): its count in a cell may be off by one
#defined stance/5.    % stance(Object,Trait,Form,Degrees,Period): how far it is turned, and when that comes full circle
#defined belongs/2.   % belongs(Object,Category): the paper's <object, category>
#defined argument/3.  % argument(Argument,Category,Trait): the paper's A(category, trait)
#defined number/1.    % number(Argument): one integer a cell; any other argument is a set
#defined code/3.      % code(Argument,Value,Bit): a set is the sum of its members' powers of two
#defined cycle/2.     % cycle(Argument,Length): its numbers wrap around
#defined measured/1.  % measured(Argument): its scale has a step, but no natural zero
#defined image/4.     % image(Argument,Motion,Value,Value): where a turn, mirror or shift takes a member
#defined surprise/2.  % surprise(Argument,Bits): the worth of foretelling one cell
#defined cost/2.      % cost(Argument,Bits): the price of looking at it at all
#defined derived/1.   % derived(Argument): it restates others, so it need not have an operator
#defined implies/2.   % implies(Argument,Argument): a rule for the first settles the second
#defined split/3.     % split(Layer,Split,Argument): splits are rival ways to divide one layer's objects
