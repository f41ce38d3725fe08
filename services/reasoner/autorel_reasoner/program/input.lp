% The atoms that the encoder writes. An argument is one trait of one category, and has a value in every cell.

#defined grid/2.      % grid(Rows,Columns): cells are numbered from 1 in reading order
#defined blank/1.     % blank(Cell)
#defined value/3.     % value(Argument,Cell,Value): in a known cell
#defined offers/3.    % offers(Argument,Value,Options): the options with that value, option N as the bit 2**(N-1)
#defined number/1.    % number(Argument): its values are ordered, in equal steps
#defined slack/2.     % slack(Argument,Amount): they were measured, and may be off by so much
#defined unit/2.      % unit(Argument,Amount): they are fractions, and so much stands for 1
#defined plural/1.    % plural(Argument): its values are sets, each member a power of two
#defined universe/2.  % universe(Argument,Set): the members that the matrix shows
#defined cycle/2.     % cycle(Argument,Length): its numbers, or its members, wrap around
#defined weight/3.    % weight(Argument,Member,Ink): its members are patches of ink, of which the small may be specks
#defined maps/4.      % maps(Argument,Value,Value,Motion): a turn, a mirror or a shift takes the one to the other
#defined angle/3.     % angle(Argument,Motion,Degrees): the motion turns a figure by so much, clockwise
#defined peer/2.      % peer(Argument,Argument): they are one trait of two categories, so values may pass between them
#defined fellow/2.    % fellow(Family,Argument): it is one trait of one of several places or roles, which the family names
#defined gap/5.       % gap(Argument,Value,Value,Motion,Gap): how unlike two drawings are after a motion, in thousandths
#defined reading/4.   % reading(Argument,Cell,Value,Cost): in place of value/3, each of the values of a doubtful cell
#defined perhaps/4.   % perhaps(Argument,Value,Option,Cost): a less likely value of an option. Costs are tenths of a bit
#defined exact/1.     % exact(Argument): values that no option has are worth predicting
#defined split/2.     % split(Split,Category): the categories of a split share out all the objects
#defined basic/2.     % basic(Category,Argument): it is a trait of the objects themselves, and is derived from no other
#defined whole/2.     % whole(Category,Argument): its members are the objects with all their traits
