% The ways in which rules can run through the grid. Nothing here depends on what the cells hold.
% Reads grid/2 and blank/1. Operators see a way as numbered windows of up to three cells: two that open it (or a single
% one, a hop), and one that closes it.

known(C) :- grid(R,K), C = 1..R*K, not blank(C).

% A matrix smaller than 3 by 3 has less to show, so only this percentage is asked of it.
share(P) :- P = #min { 100; 100*(R*K-1)/8 : grid(R,K) }.

% extent(Direction,Lines,Length). Diagonals wrap around.
extent(rows,R,K) :- grid(R,K), K > 1.
extent(columns,K,R) :- grid(R,K), R > 1.
extent((diagonals;antidiagonals),N,N) :- grid(N,N), N > 2.
slanted(D) :- extent(D,_,_), D = (diagonals;antidiagonals).
straight(D) :- extent(D,_,_), not slanted(D).

% place(Direction,Line,Position,Cell), both from 1. The line through the blank comes last.
lies(rows,Y,X,Y*K+X+1) :- grid(R,K), Y = 0..R-1, X = 0..K-1.
lies(columns,X,Y,C) :- lies(rows,Y,X,C).
lies(diagonals,(X-Y+N)\N,Y,C) :- lies(rows,Y,X,C), grid(N,N).
lies(antidiagonals,(X+Y)\N,Y,C) :- lies(rows,Y,X,C), grid(N,N).
place(D,(L-G-1+M)\M+1,I+1,C) :- blank(B), lies(D,G,_,B), extent(D,M,_), lies(D,L,I,C).

% Windows slide along each line. A line of two cells is one hop.
opens(D,(L-1)*(N-2)+I,C,E) :- extent(D,_,N), place(D,L,I,C), place(D,L,I+1,E), I+2 <= N.
closes(D,(L-1)*(N-2)+I-2,F) :- extent(D,_,N), place(D,L,I,F), I > 2.
hop(D,L,C) :- extent(D,_,2), place(D,L,1,C).
closes(D,L,F) :- extent(D,_,2), place(D,L,2,F).

% A long line is also seen in hops over one or two cells,
long(D) :- straight(D), extent(D,_,N), N > 3.
stride(every(D,P),P) :- long(D), extent(D,_,N), P = 2..3, N > P+1.
hop(every(D,P),(L-1)*(N-P)+I,C) :- stride(every(D,P),P), extent(D,_,N), place(D,L,I,C), I+P <= N.
closes(every(D,P),(L-1)*(N-P)+I-P,F) :- stride(every(D,P),P), extent(D,_,N), place(D,L,I,F), I > P.

% and as one window whose middle cells are merged: merger(How,Cell,Before,Next).
merging(merged(D,How),D,How) :- long(D), How = (sum;union;intersection;symmetric_difference).
middle(How,D,L,2,C) :- merging(_,D,How), place(D,L,2,C).
middle(How,D,L,I,(How,D,L,I)) :- merging(_,D,How), extent(D,_,N), place(D,L,I,_), 2 < I < N.
merger(How,M,B,C) :- middle(How,D,L,I,M), middle(How,D,L,I-1,B), place(D,L,I,C).
opens(W,L,C,M) :- merging(W,D,How), extent(D,_,N), place(D,L,1,C), middle(How,D,L,N-1,M).
closes(W,L,F) :- merging(W,D,_), extent(D,_,N), place(D,L,N,F).

% shape(Way,Lines,Length), for the ways along which operators are priced as usual, and the direction that each takes.
shape(D,K,N) :- straight(D), extent(D,K,N).
shape(W,K,3) :- merging(W,D,_), extent(D,K,_).
heading(D,D) :- straight(D).
heading(W,D) :- merging(W,D,_).
heading(every(D,P),D) :- stride(every(D,P),P).

% The windows that hold the blank. Usually that is only the last one, which it closes. Otherwise it is an inner blank.
holds_blank(B) :- blank(B).
holds_blank(M) :- merger(_,M,B,C), holds_blank((B;C)).
gap(W,K) :- opens(W,K,C,E), holds_blank((C;E)).
gap(W,K) :- hop(W,K,B), blank(B).
gap(W,K) :- closes(W,K,B), blank(B).
last(W,K) :- closes(W,K,_), not closes(W,K+1,_).
final(W,K) :- last(W,K), closes(W,K,B), blank(B).
inner(W,K) :- gap(W,K), not final(W,_).
sole(W) :- gap(W,1).
unusual :- inner(_,_).
unusual :- shape(_,_,N), N != 3.

% first(Direction,Cell,Bit) are the cells of the first line, and later(Direction,Number,Cell,Full) the others, from 0.
first(D,C,2**(I-1)) :- straight(D), place(D,1,I,C).
later(D,(L-2)*N+I-1,C,2**N-1) :- straight(D), extent(D,_,N), place(D,L,I,C), L > 1.

% The first three cells of the first two diagonals.
starts(D,C,E,F) :- slanted(D), place(D,L,1,C), L <= 2, place(D,L,2,E), place(D,L,3,F).

% The cells in line with the blank, and the steps that could be repeated onto it: from C to E, as from F to the blank.
around(C) :- straight(D), extent(D,K,_), place(D,K,_,C).
analogy(C,E,F) :- straight(D), extent(D,K,_), L = (1;K), S = (1;-1), place(D,L,I,C), place(D,L,I+S,E),
                  blank(B), place(D,K,J,B), place(D,K,J-S,F), known(C), known(E).

% Ways with many windows are followed only as far as some operator holds.
lazy(W) :- last(W,K), K > 3, not slanted(W).
eager(W,K) :- closes(W,K,_), not lazy(W), not slanted(W).
eager(W,1) :- lazy(W).
