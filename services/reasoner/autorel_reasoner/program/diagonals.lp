% Rules along the wrapped diagonals of a square matrix. A value that is constant there makes the usual Latin square.
% Reads value/3, holds/3 and fee/4. Defines more of due/3, and claim/6.

% They are looked at only if the first row varies, and one of the first two diagonals starts in even steps.
spaced(A,D) :- varied(A,rows), starts(D,C,E,F), value(A,C,X), value(A,E,Y), value(A,F,2*Y-X).
due(A,D,K) :- spaced(A,D), closes(D,K,_F).

claim(A,D,steady((same,0)),distribution,N*(N-1),10) :- slanted(D), holds(A,D,steady((same,0))), grid(N,N).
claim(A,D,steady((plus,S)),Name,N*(N-1),C+30) :- slanted(D), holds(A,D,steady((plus,S))), grid(N,N),
                                                fee(A,(plus,S),Name,C).
