% distribution: every line holds the values of the first, in some order. With distinct values, a Latin square.
% Reads value/3 and the grid's model line. Defines allows/4.

stock(A,D,X) :- probe(D,C,E), varied(A), value(A,C,Y), modelled(D,F), value(A,F,Y), value(A,E,Z), modelled(D,G),
                value(A,G,Z), not constant(A,D), modelled(D,H), value(A,H,X).
dealt(A,D) :- stock(A,D,_), stock(A,D,X) : value(A,_,X).

% times(Argument,Direction,Line,Value,Count)
times(A,D,L,X,N) :- dealt(A,D), stock(A,D,X), place(D,L,1,_), N = #count { C : place(D,L,_,C), value(A,C,X) }.
owed(A,D,X,N-M) :- model(D,K), times(A,D,K,X,N), times(A,D,_,X,M), N != M.
uneven(A,D) :- owed(A,D,_,N), N < 0.
allows(A,(shuffled,D),distribution,X) :- owed(A,D,X,1), not uneven(A,D).
price(distribution,distribution,0,20).
