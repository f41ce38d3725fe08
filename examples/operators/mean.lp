% mean: the last number of a line lies half way between the other two.

% A line that opens with X and Y may end in their mean, if that is a whole number.
fits(Line,mean,(X+Y)/2) :- pair(Line,Argument,X,Y), number(Argument), (X+Y)\2 = 0.

% Its name in the reply, no lines spent on setting it up, and a cost of 2.5 bits.
price(mean,mean,0,25).
says(mean,"the mean of the first two").
