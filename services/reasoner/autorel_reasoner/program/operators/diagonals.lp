% A value that is constant along the wrapped diagonals of a square matrix: the usual way to draw a Latin square.
% Reads value/3. Defines diagonal/3, strays/2, claim/5 and allowed/5.

diagonal(diagonals,(X-Y+N)\N,C) :- grid(N,N), N > 2, lies(rows,Y,X,C).
diagonal(antidiagonals,(X+Y)\N,C) :- grid(N,N), N > 2, lies(rows,Y,X,C).

% A cell strays if it differs from the first known cell of its diagonal.
head(D,C,H) :- diagonal(D,K,C), H = #min { E : diagonal(D,K,E), known(E) }.
strays(A,D) :- head(D,C,H), C != H, known(C), value(A,C,X), not value(A,H,X).

allowed(A,D,steady(same),X,(0,0,0)) :- blank(B), head(D,B,H), value(A,H,X), not strays(A,D).
claim(A,D,steady(same),N*(N-1),10) :- allowed(A,D,_,_,_), diagonal(D,_,_), grid(N,N).
