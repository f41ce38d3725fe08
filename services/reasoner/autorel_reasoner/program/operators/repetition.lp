% repetition: each cell is like the one two, or three, places before it.
% Reads pair/4 and single/3. Defines fits/3 and claim/6.

fits(L,repeat(2),X) :- pair(L,_A,X,_Y), ends(L,X).

% The last of three cells may as well take a trait from the second as from the first.
fits(L,repeat(1),Y) :- pair(L,A,_X,Y), ends(L,Y), not plural(A).
price(repeat(1;2),repetition,0,35).

% In a long line it is what one looks for first.
fits(at(A,W,K,R),period(P),X) :- stride(W,P), single(at(A,W,K,R),A,X).
claim(A,W,period(P),repetition,K*(N-P),5) :- stride(W,P), holds(A,W,period(P)), heading(W,D), shape(D,K,N).
