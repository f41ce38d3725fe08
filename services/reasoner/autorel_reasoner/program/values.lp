% The kinds of argument, and what the blank is tried with.
% Reads the input, constant/2 and guess/2. Defines varied/1, tolerance/2, linear/1, exactly/1, offered/2 and filling/2.

#const largest = 10000000.  % of a number in a puzzle. No operator leaves 32 bits if no filling is larger.

% An argument that is constant along the lines of a large matrix needs no other operator.
settled(A) :- constant(A,D), decisive(D).
varied(A) :- value(A,_,_), not settled(A), not weight(A,1,_).

tolerance(A,2*S) :- slack(A,S).
tolerance(A,0) :- number(A), not slack(A,_).
linear(A) :- number(A), not cycle(A,_).
exactly(A) :- linear(A), not slack(A,_).

offered(A,Z) :- offers(A,Z,_).
offered(A,Z) :- perhaps(A,Z,_,_).
filling(A,Z) :- offered(A,Z).
filling(A,Z) :- guess(A,Z), linear(A), |Z| <= largest.
filling(A,(Z\N+N)\N) :- guess(A,Z), number(A), cycle(A,N).
filling(A,Z) :- guess(A,Z), plural(A).
