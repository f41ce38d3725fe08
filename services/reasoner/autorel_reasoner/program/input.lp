% The atoms that the encoder writes. Evidence and costs are in tenths of a bit.

#defined grid/2.      % grid(Rows,Columns): cells are numbered from 1 in reading order
#defined blank/1.     % blank(Cell)
#defined option/2.    % option(Index,Cell): a drawn option, whose cell number lies past the grid
#defined none_fits/1. % none_fits(Index): an option that says that no other fits
#defined predict/1.   % predict(Cell): no option is drawn, so the blank can only be predicted
#defined withheld/1.  % withheld(Index): an option that is judged, but may not be chosen
#defined permits/1.   % permits(Name): only the operators so named may be used
#defined object/2.    % object(Object,Cell)
#defined has/3.       % has(Object,Trait,Value): the paper's A(object, trait, value)
#defined maybe/4.     % maybe(Object,Trait,Value,Cost): a less likely reading
#defined maybe/2.     % maybe(Argument,Cost): its count in a cell may be off by one
#defined stance/5.    % stance(Object,Trait,Form,Degrees,Period): how far it is turned, and when that comes full circle
#defined belongs/2.   % belongs(Object,Category): the paper's <object, category>
#defined argument/3.  % argument(Argument,Category,Trait): the paper's A(category, trait)
#defined number/1.    % number(Argument): one integer a cell
#defined count/1.     % count(Argument): a number too, which is how many of the category's objects the cell holds
#defined cycle/2.     % cycle(Argument,Length): its numbers wrap around
#defined measured/1.  % measured(Argument): its scale has a step, but no natural zero
#defined code/3.      % code(Argument,Value,Bit): a set, which is the sum of its members' powers of two
#defined plural/1.    % plural(Argument): some cell of the matrix holds other than one member
#defined drawn/1.     % drawn(Argument): its members are the parts of a drawing, which may lie in layers
#defined image/5.     % image(Argument,Kind,Amount,Value,Value): where a turn, mirror or shift takes a member
#defined follows/3.   % follows(Argument,Kind,Amount): that motion may follow a combination of cells
#defined surprise/2.  % surprise(Argument,Bits): the worth of foretelling one cell
#defined cost/2.      % cost(Argument,Bits): the price of looking at it at all
#defined derived/1.   % derived(Argument): it restates others, so it need not have an operator
#defined implies/2.   % implies(Argument,Argument): a rule for the first settles the second
#defined tangled/1.   % tangled(Layer): its objects are mostly drawings that occur once, so its parts say more
#defined split/3.     % split(Layer,Split,Argument): splits are rival ways to divide one layer's objects
