% Which cells the operators compare. It depends on the grid alone, so the reasoner works it out once for each.
% Reads grid/2 and blank/1. A way is (Pattern,Direction), and foretells(Way,N) says how many cells it foretells.

known(C) :- grid(R,K), C = 1..R*K, not blank(C).

% place(Direction,Line,Index,Cell). Diagonals wrap around.
place(rows,L,I,(L-1)*K+I) :- grid(R,K), K > 1, L = 1..R, I = 1..K.
place(columns,L,I,(I-1)*K+L) :- grid(R,K), R > 1, L = 1..K, I = 1..R.
place(diagonals,L,I,(I-1)*N+(L+I-2)\N+1) :- grid(N,N), N > 2, L = 1..N, I = 1..N.
place(antidiagonals,L,I,(I-1)*N+(L-I+N)\N+1) :- grid(N,N), N > 2, L = 1..N, I = 1..N.

% A small matrix may be one series, or go round, and a line of four or six may be an analogy.
place(series,1,C,C) :- grid(R,K), R > 1, K > 1, R*K <= 12, C = 1..R*K.
place(round,1,1,1; round,1,2,2; round,1,3,4; round,1,4,3) :- grid(2,2).
place(halves,L,I,(L-1)*K/2+I) :- grid(1,K), K = (4;6), L = 1..2, I = 1..K/2.
place(partners,I,L,C) :- place(halves,L,I,C).

shape(D,K,N) :- place(D,K,N,_), not place(D,K+1,_,_), not place(D,_,N+1,_).
straight(D) :- shape(D,_,_), D = (rows;columns;halves;partners).
sole(D,N) :- shape(D,1,N).
winding(round;series) :- grid(2,2).
lacks(D,L) :- place(D,L,_,C), blank(C).

% copies(Way,Cell,Cell): the second cell has the value of the first.
apart(D,J-I,C,E) :- place(D,L,I,C), place(D,L,J,E), I < J.
copies((constant,D),C,E) :- apart(D,1,C,E), D != series, D != round.
copies((period(P),D),C,E) :- apart(D,P,C,E), P = 2..4, straight(D).
copies((period(P),series),C,E) :- apart(series,P,C,E), P = (2;4), not grid(2,2), not grid(_,P).
copies((second,D),C,E) :- straight(D), shape(D,K,3), K > 1, place(D,L,2,C), place(D,L,3,E).
copies((palindrome(I+J),D),C,E) :- straight(D), sole(D,N), N > 4, place(D,1,I,C), place(D,1,J,E), I < J, N < I+J < N+3.
copies((transposed,rows),C,E) :- grid(N,N), N > 2, place(rows,L,I,C), place(rows,I,L,E), L < I.
copies((opposite,rows),C,N*N+1-C) :- grid(N,N), N > 2, C = 1..N*N/2.
source(W,C) :- copies(W,C,B), blank(B).
source(W,C) :- copies(W,B,C), blank(B).
copied(W,C,E) :- copies(W,C,E), known(C), known(E), source(W,_).
first_copy(W,C,E) :- copied(W,C,E), (C,E) <= (F,G) : copied(W,F,G).
passing((P,D)) :- first_copy((P,D),_,_), straight(D), P = (constant;period(2);second).
foretells(W,N) :- first_copy(W,_,_), N = #count { C,E : copies(W,C,E) }.

% link(Way,Group,Cell,Cell): the links of a group all make the same change.
step(D,L,I,C,E) :- place(D,L,I,C), place(D,L,I+1,E).
across(D) :- straight(D), shape(D,K,N), K > 1, N > 2.
link((steady,D),1,C,E) :- step(D,_,_,C,E), D != partners.
link((own,D),L,C,E) :- across(D), step(D,L,_,C,E).
link((parallel,D),I,C,E) :- across(D), step(D,_,I,C,E).
link((ends,D),1,C,E) :- across(D), shape(D,_,N), apart(D,N-1,C,E).
link((alternating,D),I\2,C,E) :- straight(D), sole(D,N), N > 4, step(D,1,I,C,E).
link((interleaved,D),I\2,C,E) :- straight(D), sole(D,N), N > 5, place(D,1,I,C), place(D,1,I+2,E).

% analogy(Way,Number,Cell,Cell,Cell,Cell): each link is compared with the first of its group, and the blank's come last.
lag(W,G,(0,C,E)) :- link(W,G,C,E), known(C), known(E).
lag(W,G,(1,C,E)) :- link(W,G,C,E), not lag(W,G,(0,C,E)).
sample(W,G,P,Q) :- lag(W,G,(N,P,Q)), (N,P,Q) <= Other : lag(W,G,Other).
turn(W,(N,G,C,E)) :- lag(W,G,(N,C,E)), not sample(W,G,C,E).
analogy(W,K,P,Q,C,E) :- turn(W,(N,G,C,E)), sample(W,G,P,Q), K = #count { T : turn(W,T), T <= (N,G,C,E) },
                        turn(W,(1,_,_,_)).
lacking(W,K,end,P,Q,C) :- analogy(W,K,P,Q,C,B), blank(B).
lacking(W,K,start,P,Q,E) :- analogy(W,K,P,Q,B,E), blank(B), Q != B.
lacking(W,K,between,P,P,E) :- analogy(W,K,P,B,B,E), blank(B).
open(W,K) :- lacking(W,K,_,_,_,_).
regroups(W,K) :- analogy(W,K,P,Q,_,_), not analogy(W,K-1,P,Q,_,_).
foretells(W,K) :- analogy(W,K,_,_,_,_), not analogy(W,K+1,_,_,_,_).

% anchor(Way,Cell,Side): a cell that is tied to the blank, by a copy or a link. Known cells are tied in the same way.
tie(W,G,C,E) :- link(W,G,C,E).
tie(W,1,C,E) :- copies(W,C,E).
holding(W,(before,G,C)) :- tie(W,G,C,B), blank(B).
holding(W,(after,G,C)) :- tie(W,G,B,C), blank(B).
held(W,G,C,S) :- holding(W,(S,G,C)), (S,G,C) >= Other : holding(W,Other).
anchor(W,C,S) :- held(W,_,C,S).
known_tie(W,C,E) :- held(W,G,_,_), tie(W,G,C,E), known(C), known(E).
first_tie(W,C,E) :- known_tie(W,C,E), (C,E) <= (F,G) : known_tie(W,F,G).
movable(W) :- link(W,_,_,_), foretells(W,_).
movable((P,rows)) :- first_copy((P,rows),_,_), P = (transposed;opposite).

% triple(Way,Cell,Cell,Cell): the third follows from the other two. A long line is seen by threes that slide along it,
% and as a whole, with the cells between its ends merged into one.
triple((line,D),C,E,F) :- straight(D), shape(D,_,3), place(D,L,1,C), place(D,L,2,E), place(D,L,3,F).
triple((sliding,D),C,E,F) :- long(D), step(D,L,I,C,E), step(D,L,I+1,E,F).
triple((merged(How),D),C,between(How,D,L,N-1),F) :- long(D), shape(D,K,N), K > 1, place(D,L,1,C), place(D,L,N,F),
                                                    How = (sum;union;intersection;symmetric_difference).
long(D) :- straight(D), shape(D,_,N), N > 3.
middle(How,D,L,I,C) :- triple(_,_,between(How,D,L,M),_), place(D,L,I,C), 1 < I <= M.

% Windows are the triples in the order in which they are tried: the blank's come last, and those that end in it first.
inside(W,F) :- triple(W,B,_,F), blank(B).
inside(W,F) :- triple(W,_,B,F), blank(B).
inside(W,F) :- triple(W,_,between(How,D,L,_),F), middle(How,D,L,_,B), blank(B).
order(W,(2,F)) :- inside(W,F).
order(W,(1,F)) :- triple(W,_,_,F), blank(F).
order(W,(0,F)) :- triple(W,_,_,F), known(F), not inside(W,F).
window(W,K,C,E,F) :- triple(W,C,E,F), order(W,(R,F)), K = #count { O : order(W,O), O <= (R,F) }.
inner(W,K) :- window(W,K,_,_,F), inside(W,F).
closes(W,K,F) :- window(W,K,_,_,F).
final(W,K) :- closes(W,K,F), blank(F).
foretells(W,K) :- window(W,K,_,_,_), not window(W,K+1,_,_,_).
threes((P,D)) :- window((P,D),1,_,_,_), P = (line;sliding).
sliding((sliding,D)) :- window((sliding,D),1,_,_,_).
merged((merged(How),D),How) :- window((merged(How),D),1,_,_,_).

% Lines that hold the same values: the first full one is the model, and two other cells are looked at first.
model(D,L) :- straight(D), shape(D,K,_), K > 1, L = #min { M : place(D,M,_,_), not lacks(D,M) }.
other(D,(L,I),C) :- model(D,M), place(D,L,I,C), L != M, known(C).
probe(D,C,E) :- other(D,P,C), other(D,Q,E), P <= O : other(D,O,_); Q >= O : other(D,O,_).
modelled(D,C) :- model(D,L), place(D,L,_,C).
foretells((shuffled,D),(K-1)*N) :- model(D,_), shape(D,K,N).
decisive(D) :- straight(D), shape(D,K,N), K > 2, N > 2.
