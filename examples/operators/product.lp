% product: the last number of a line is the product of the other two.

% A line that opens with X and Y may end in X*Y. clingo's integers have 32 bits.
fits(Line,product,X*Y) :- pair(Line,Argument,X,Y), number(Argument), |X| < 40000, |Y| < 40000.

% Its name in the reply, no lines spent on setting it up, and a cost of 2.5 bits.
price(product,product,0,25).
says(product,"the first times the second").
